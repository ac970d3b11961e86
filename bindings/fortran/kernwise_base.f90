! Errors, strings and the context. The other modules build on this one, and kernwise.f90 gathers
! what a program may use.
module kernwise_base
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none

  !> The processes that share a context.
  type, bind(c) :: kw_team
    private
    type(c_ptr) :: functions = c_null_ptr
    integer(c_int64_t) :: handle = 0
  end type

  !> An open device. It owns all that is made in it.
  type :: kw_context
    type(c_ptr) :: record = c_null_ptr
  contains
    procedure :: open => context_open
    procedure :: set => context_set
    procedure :: wait => context_wait
    procedure :: device => context_device
    procedure :: part => context_part
    procedure :: close => context_close
  end type

  ! kw_status for a wrong argument
  integer(c_int), parameter :: input_error = 1

  interface
    !> The team of a communicator's integer handle, which mpi_f08 has as comm%mpi_val. A program
    !> that calls this links libkernwise_mpi.
    type(kw_team) function kw_mpi_team(communicator) bind(c, name="kw_mpi_team_of_fortran")
      import
      integer(c_int), value :: communicator
    end function
  end interface

  interface
    type(c_ptr) function kw_last_error() bind(c)
      import
    end function
    integer(c_int) function kw_set_error(status, message) bind(c)
      import
      integer(c_int), value :: status
      character(kind=c_char), intent(in) :: message(*)
    end function
    integer(c_size_t) function strlen(text) bind(c)
      import
      type(c_ptr), value :: text
    end function
    subroutine c_free(memory) bind(c, name="free")
      import
      type(c_ptr), value :: memory
    end subroutine
    integer(c_int) function kwf_check(record) bind(c)
      import
      type(c_ptr), value :: record
    end function
    type(c_ptr) function kwf_handle(record) bind(c)
      import
      type(c_ptr), value :: record
    end function
    type(c_ptr) function kwf_context_of(record) bind(c)
      import
      type(c_ptr), value :: record
    end function
    integer(c_int) function kwf_context_open(settings, team, context) bind(c)
      import
      character(kind=c_char), intent(in) :: settings(*)
      type(kw_team), intent(in) :: team
      type(c_ptr), intent(inout) :: context
    end function
    subroutine kwf_context_close(context) bind(c)
      import
      type(c_ptr), value :: context
    end subroutine
    type(c_ptr) function kwf_context_device(context) bind(c)
      import
      type(c_ptr), value :: context
    end function
    integer(c_int) function kwf_context_part(context, axes, cells, halo, first, last, room) &
        bind(c)
      import
      type(c_ptr), value :: context
      integer(c_int), value :: axes
      integer(c_int), intent(in) :: cells(*), halo(*)
      integer(c_int), intent(out) :: first(*), last(*), room(*)
    end function
    integer(c_int) function kw_context_set(context, name, value) bind(c)
      import
      type(c_ptr), value :: context
      character(kind=c_char), intent(in) :: name(*), value(*)
    end function
    integer(c_int) function kw_context_wait(context) bind(c)
      import
      type(c_ptr), value :: context
    end function
  end interface

contains

  !> The cause and the cure of the latest failure.
  function kw_message() result(message)
    character(:), allocatable :: message
    message = from_c(kw_last_error())
  end function

  function from_c(pointer) result(text)
    type(c_ptr), intent(in) :: pointer
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: i
    call c_f_pointer(pointer, letters, [strlen(pointer)])
    allocate (character(size(letters)) :: text)
    do i = 1, size(letters)
      text(i:i) = letters(i)
    end do
  end function

  ! A string that was left out becomes an empty one.
  function to_c(text) result(ended)
    character(*), intent(in), optional :: text
    character(:, kind=c_char), allocatable :: ended
    ended = c_null_char
    if (present(text)) ended = trim(text)//c_null_char
  end function

  integer(c_int) function or_zero(number)
    integer, intent(in), optional :: number
    or_zero = 0
    if (present(number)) or_zero = number
  end function

  ! Ends each call: with no `stat`, a failure stops the program, as one of `allocate` does.
  subroutine conclude(status, stat)
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    if (present(stat)) then
      stat = status
    else if (status /= 0) then
      write (error_unit, '(2a)') 'kernwise: ', kw_message()
      flush (error_unit)
      error stop 1
    end if
  end subroutine

  ! Concludes the call with that message if its arguments are at fault.
  logical function refuses(is_wrong, message, stat)
    logical, intent(in) :: is_wrong
    character(*), intent(in) :: message
    integer, intent(out), optional :: stat
    refuses = is_wrong
    if (is_wrong) call conclude(kw_set_error(input_error, to_c(message)), stat)
  end function

  ! Concludes the call if the handle cannot be used.
  logical function is_usable(record, stat)
    type(c_ptr), intent(in) :: record
    integer, intent(out), optional :: stat
    integer(c_int) :: status
    status = kwf_check(record)
    is_usable = status == 0
    call conclude(status, stat)
  end function

  ! Gives the library's object for the caller to destroy, or null, and empties the handle.
  function take_handle(record) result(handle)
    type(c_ptr), intent(inout) :: record
    type(c_ptr) :: handle
    handle = c_null_ptr
    if (c_associated(record)) handle = kwf_handle(record)
    call c_free(record)
    record = c_null_ptr
  end function

  !> Opens the fastest device present, or what `settings` say, such as "device=host tune=off".
  subroutine context_open(self, settings, team, stat)
    class(kw_context), intent(out) :: self
    character(*), intent(in), optional :: settings
    type(kw_team), intent(in), optional :: team
    integer, intent(out), optional :: stat
    type(kw_team) :: chosen
    if (present(team)) chosen = team
    call conclude(kwf_context_open(to_c(settings), chosen, self%record), stat)
  end subroutine

  !> Changes a setting, from the next launch on.
  subroutine context_set(self, name, value, stat)
    class(kw_context), intent(in) :: self
    character(*), intent(in) :: name, value
    integer, intent(out), optional :: stat
    if (.not. is_usable(self%record, stat)) return
    call conclude(kw_context_set(kwf_handle(self%record), to_c(name), to_c(value)), stat)
  end subroutine

  !> Waits until all work is done.
  subroutine context_wait(self, stat)
    class(kw_context), intent(in) :: self
    integer, intent(out), optional :: stat
    if (is_usable(self%record, stat)) call conclude(kw_context_wait(kwf_handle(self%record)), stat)
  end subroutine

  !> Such as "cuda:0".
  function context_device(self) result(id)
    class(kw_context), intent(in) :: self
    character(:), allocatable :: id
    id = from_c(kwf_context_device(self%record))
  end function

  !> Splits a grid of `cells` among the ranks. This one gets those from `first` to `last`, counted
  !> from 1. Its arrays run from `first - halo` to `upper`, which may leave a spare layer.
  subroutine context_part(self, cells, halo, first, last, upper, stat)
    class(kw_context), intent(in) :: self
    integer, intent(in) :: cells(:), halo
    integer, intent(out) :: first(:), last(:), upper(:)
    integer, intent(out), optional :: stat
    integer(c_int) :: status
    if (refuses(size(cells) > 3 .or. any([size(first), size(last), size(upper)] /= size(cells)), &
                'cells, first, last and upper need one length, of at most 3', stat)) return
    status = kwf_context_part(self%record, size(cells), cells, [halo, halo, halo], first, last, upper)
    if (status == 0) upper = first + upper - 1 + halo
    call conclude(status, stat)
  end subroutine

  !> Destroys the context and all in it. Wrapped arrays keep their values.
  subroutine context_close(self)
    class(kw_context), intent(in) :: self
    call kwf_context_close(self%record)
  end subroutine

end module
