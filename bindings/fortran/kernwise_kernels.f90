! Cell functions, and recorded steps.
module kernwise_kernels
  use, intrinsic :: iso_c_binding
  use kernwise_base
  use kernwise_fields
  implicit none
  private

  !> Kernel text that the program carries: see kernwise_add_fortran_kernels.
  type, public :: kw_source
    type(c_ptr) :: text = c_null_ptr
  end type

  !> A cell function with its arguments. Its offsets are in the order of Fortran's dimensions.
  type, public :: kw_kernel
    type(c_ptr) :: record = c_null_ptr
  contains
    procedure, private :: create_from_string, create_from_source
    generic :: create => create_from_string, create_from_source
    procedure :: bind => kernel_bind
    procedure, private :: set_f32, set_f64, set_i32, set_i64, get_f32, get_f64
    generic :: set => set_f32, set_f64, set_i32, set_i64
    generic :: get => get_f32, get_f64
    procedure :: define => kernel_define
    procedure :: box => kernel_box
    procedure :: run => kernel_run
    procedure :: destroy => kernel_destroy
  end type

  !> The body of a time loop. Launches, cycles and copies between `begin` and `end` are recorded.
  type, public :: kw_step
    type(c_ptr) :: record = c_null_ptr
  contains
    procedure :: begin => step_begin
    procedure :: every => step_every
    procedure :: end => step_end
    procedure :: run => step_run
    procedure :: plan => step_plan
    procedure :: destroy => step_destroy
  end type

  interface
    integer(c_int) function kwf_kernel_create(context, embedded, source, name, kernel) bind(c)
      import
      type(c_ptr), value :: context, embedded
      character(kind=c_char), intent(in) :: source(*), name(*)
      type(c_ptr), intent(inout) :: kernel
    end function
    integer(c_int) function kwf_kernel_bind(kernel, name, field) bind(c)
      import
      type(c_ptr), value :: kernel, field
      character(kind=c_char), intent(in) :: name(*)
    end function
    integer(c_int) function kw_kernel_set(kernel, name, value) bind(c)
      import
      type(c_ptr), value :: kernel
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value :: value
    end function
    integer(c_int) function kw_kernel_set_integer(kernel, name, value) bind(c)
      import
      type(c_ptr), value :: kernel
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: value
    end function
    integer(c_int) function kw_kernel_get(kernel, name, value) bind(c)
      import
      type(c_ptr), value :: kernel
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(out) :: value
    end function
    integer(c_int) function kw_kernel_define(kernel, name, value) bind(c)
      import
      type(c_ptr), value :: kernel
      character(kind=c_char), intent(in) :: name(*), value(*)
    end function
    integer(c_int) function kwf_kernel_set_box(kernel, axes, lower, upper) bind(c)
      import
      type(c_ptr), value :: kernel
      integer(c_int), value :: axes
      integer(c_int), intent(in) :: lower(*), upper(*)
    end function
    integer(c_int) function kwf_kernel_run(kernel) bind(c)
      import
      type(c_ptr), value :: kernel
    end function
    subroutine kw_kernel_destroy(kernel) bind(c)
      import
      type(c_ptr), value :: kernel
    end subroutine
    integer(c_int) function kwf_step_begin(context, step) bind(c)
      import
      type(c_ptr), value :: context
      type(c_ptr), intent(inout) :: step
    end function
    integer(c_int) function kw_step_every(context, period) bind(c)
      import
      type(c_ptr), value :: context
      integer(c_int64_t), value :: period
    end function
    integer(c_int) function kwf_step_end(step) bind(c)
      import
      type(c_ptr), value :: step
    end function
    integer(c_int) function kwf_step_run(step, count) bind(c)
      import
      type(c_ptr), value :: step
      integer(c_int64_t), value :: count
    end function
    integer(c_int) function kwf_step_plan(step, plan) bind(c)
      import
      type(c_ptr), value :: step
      type(c_ptr), intent(inout) :: plan
    end function
    subroutine kw_step_destroy(step) bind(c)
      import
      type(c_ptr), value :: step
    end subroutine
  end interface

contains

  !> Reads the function `name` from `source`, which is a path or the text itself.
  subroutine create_from_string(self, context, source, name, stat)
    class(kw_kernel), intent(out) :: self
    type(kw_context), intent(in) :: context
    character(*), intent(in) :: source, name
    integer, intent(out), optional :: stat
    call conclude(kwf_kernel_create(context%record, c_null_ptr, to_c(source), to_c(name), &
                                    self%record), stat)
  end subroutine

  subroutine create_from_source(self, context, source, name, stat)
    class(kw_kernel), intent(out) :: self
    type(kw_context), intent(in) :: context
    type(kw_source), intent(in) :: source
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    call conclude(kwf_kernel_create(context%record, source%text, to_c(), to_c(name), self%record), &
                  stat)
  end subroutine

  !> Binds a field to the argument `name`, and its past levels to name_p and name_p_p.
  subroutine kernel_bind(self, name, field, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    type(kw_field), intent(in) :: field
    integer, intent(out), optional :: stat
    call conclude(kwf_kernel_bind(self%record, to_c(name), field%record), stat)
  end subroutine

  !> Sets a scalar. If that is done before a step is recorded, it can be set again between runs.
  subroutine set_f64(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    real(c_double), intent(in) :: value
    integer, intent(out), optional :: stat
    if (.not. is_usable(self%record, stat)) return
    call conclude(kw_kernel_set(kwf_handle(self%record), to_c(name), value), stat)
  end subroutine

  subroutine set_f32(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    real(c_float), intent(in) :: value
    integer, intent(out), optional :: stat
    call self%set(name, real(value, c_double), stat)
  end subroutine

  subroutine set_i64(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    integer(c_int64_t), intent(in) :: value
    integer, intent(out), optional :: stat
    if (.not. is_usable(self%record, stat)) return
    call conclude(kw_kernel_set_integer(kwf_handle(self%record), to_c(name), value), stat)
  end subroutine

  subroutine set_i32(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    integer(c_int32_t), intent(in) :: value
    integer, intent(out), optional :: stat
    call self%set(name, int(value, c_int64_t), stat)
  end subroutine

  !> Gives a reduced result of the latest launch, and waits for it.
  subroutine get_f64(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    real(c_double), intent(out) :: value
    integer, intent(out), optional :: stat
    value = 0
    if (.not. is_usable(self%record, stat)) return
    call conclude(kw_kernel_get(kwf_handle(self%record), to_c(name), value), stat)
  end subroutine

  subroutine get_f32(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name
    real(c_float), intent(out) :: value
    integer, intent(out), optional :: stat
    real(c_double) :: wide
    call self%get(name, wide, stat)
    value = real(wide, c_float)
  end subroutine

  !> Defines a macro ahead of the kernel's text.
  subroutine kernel_define(self, name, value, stat)
    class(kw_kernel), intent(in) :: self
    character(*), intent(in) :: name, value
    integer, intent(out), optional :: stat
    if (.not. is_usable(self%record, stat)) return
    call conclude(kw_kernel_define(kwf_handle(self%record), to_c(name), to_c(value)), stat)
  end subroutine

  !> Later launches run from `lower` to `upper` inclusive, in the arrays' own indices, as do loops
  !> would. With no elements in the two, they run on the interior again.
  subroutine kernel_box(self, lower, upper, stat)
    class(kw_kernel), intent(in) :: self
    integer, intent(in) :: lower(:), upper(:)
    integer, intent(out), optional :: stat
    if (refuses(size(lower) /= size(upper) .or. size(lower) > 3, &
                'a box needs a lower and an upper bound in each of at most 3 dimensions', stat)) return
    call conclude(kwf_kernel_set_box(self%record, size(lower), lower, upper), stat)
  end subroutine

  !> With no box, it runs on the interior of the first field that it writes.
  subroutine kernel_run(self, stat)
    class(kw_kernel), intent(in) :: self
    integer, intent(out), optional :: stat
    call conclude(kwf_kernel_run(self%record), stat)
  end subroutine

  subroutine kernel_destroy(self)
    class(kw_kernel), intent(inout) :: self
    call kw_kernel_destroy(take_handle(self%record))
  end subroutine

  subroutine step_begin(self, context, stat)
    class(kw_step), intent(out) :: self
    type(kw_context), intent(in) :: context
    integer, intent(out), optional :: stat
    call conclude(kwf_step_begin(context%record, self%record), stat)
  end subroutine

  !> What is recorded next runs only in the steps whose number, from 0, `period` divides.
  subroutine step_every(self, period, stat)
    class(kw_step), intent(in) :: self
    integer, intent(in) :: period
    integer, intent(out), optional :: stat
    if (.not. is_usable(self%record, stat)) return
    call conclude(kw_step_every(kwf_context_of(self%record), int(period, c_int64_t)), stat)
  end subroutine

  subroutine step_end(self, stat)
    class(kw_step), intent(in) :: self
    integer, intent(out), optional :: stat
    call conclude(kwf_step_end(self%record), stat)
  end subroutine

  !> Runs `count` steps. Wrapped arrays move to the device and back once for all of them.
  subroutine step_run(self, count, stat)
    class(kw_step), intent(in) :: self
    integer, intent(in) :: count
    integer, intent(out), optional :: stat
    call conclude(kwf_step_run(self%record, int(count, c_int64_t)), stat)
  end subroutine

  !> Builds the step, and says in words what it runs and what was fused.
  function step_plan(self, stat) result(plan)
    class(kw_step), intent(in) :: self
    integer, intent(out), optional :: stat
    character(:), allocatable :: plan
    type(c_ptr) :: text
    integer(c_int) :: status
    text = c_null_ptr
    status = kwf_step_plan(self%record, text)
    plan = ''
    if (status == 0) plan = from_c(text)
    call conclude(status, stat)
  end function

  subroutine step_destroy(self)
    class(kw_step), intent(inout) :: self
    call kw_step_destroy(take_handle(self%record))
  end subroutine

end module
