! Fields over a program's own arrays.
module kernwise_fields
  use, intrinsic :: iso_c_binding
  use kernwise_base
  implicit none
  private

  !> A field of a grid, or a flat array. Between calls its wrapped arrays hold the present values,
  !> and the program may read and write them.
  type, public :: kw_field
    type(c_ptr) :: record = c_null_ptr
  contains
    procedure, private :: wrap_f32_1, wrap_f32_2, wrap_f32_3, wrap_f32_4
    procedure, private :: wrap_f64_1, wrap_f64_2, wrap_f64_3, wrap_f64_4
    procedure, private :: wrap_i32_1, wrap_i32_2, wrap_i32_3, wrap_i32_4
    generic :: wrap => wrap_f32_1, wrap_f32_2, wrap_f32_3, wrap_f32_4
    generic :: wrap => wrap_f64_1, wrap_f64_2, wrap_f64_3, wrap_f64_4
    generic :: wrap => wrap_i32_1, wrap_i32_2, wrap_i32_3, wrap_i32_4
    procedure :: create => field_create
    procedure :: cycle => field_cycle
    procedure :: copy => field_copy
    procedure :: hold => field_hold
    procedure :: give_back => field_give_back
    procedure :: destroy => field_destroy
  end type

  ! kwf_array of fields.c
  type, bind(c) :: array_info
    integer(c_int) :: type = 0, rank = 0, lower(4) = 0, extent(4) = 0
    integer(c_int) :: axes = 0, halo(3) = 0, cells(3) = 0, levels = 0
    type(c_ptr) :: memory(3) = c_null_ptr
  end type

  ! kw_type
  integer(c_int), parameter :: f32 = 0, f64 = 1, i32 = 7

  interface
    integer(c_int) function kwf_field_wrap(context, array, edge, name, field) bind(c)
      import
      type(c_ptr), value :: context
      type(array_info), intent(in) :: array
      character(kind=c_char), intent(in) :: edge(*), name(*)
      type(c_ptr), intent(inout) :: field
    end function
    integer(c_int) function kwf_field_create(like, levels, name, field) bind(c)
      import
      type(c_ptr), value :: like
      integer(c_int), value :: levels
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), intent(inout) :: field
    end function
    subroutine kw_field_cycle(field) bind(c)
      import
      type(c_ptr), value :: field
    end subroutine
    integer(c_int) function kw_field_copy(target, target_level, source, source_level) bind(c)
      import
      type(c_ptr), value :: target, source
      integer(c_int), value :: target_level, source_level
    end function
    integer(c_int) function kw_field_hold(field) bind(c)
      import
      type(c_ptr), value :: field
    end function
    integer(c_int) function kw_field_return(field) bind(c)
      import
      type(c_ptr), value :: field
    end function
    subroutine kw_field_destroy(field) bind(c)
      import
      type(c_ptr), value :: field
    end subroutine
  end interface

contains

  ! Fortran 2008 needs a procedure for each type and rank. wrap.inc is the text of all.
#define ELEMENT real(c_float)
#define TYPE_CODE f32
#define NAME wrap_f32_1
#define DIMENSIONS :
#include "wrap.inc"
#define NAME wrap_f32_2
#define DIMENSIONS :,:
#include "wrap.inc"
#define NAME wrap_f32_3
#define DIMENSIONS :,:,:
#include "wrap.inc"
#define NAME wrap_f32_4
#define DIMENSIONS :,:,:,:
#include "wrap.inc"
#undef ELEMENT
#undef TYPE_CODE

#define ELEMENT real(c_double)
#define TYPE_CODE f64
#define NAME wrap_f64_1
#define DIMENSIONS :
#include "wrap.inc"
#define NAME wrap_f64_2
#define DIMENSIONS :,:
#include "wrap.inc"
#define NAME wrap_f64_3
#define DIMENSIONS :,:,:
#include "wrap.inc"
#define NAME wrap_f64_4
#define DIMENSIONS :,:,:,:
#include "wrap.inc"
#undef ELEMENT
#undef TYPE_CODE

#define ELEMENT integer(c_int32_t)
#define TYPE_CODE i32
#define NAME wrap_i32_1
#define DIMENSIONS :
#include "wrap.inc"
#define NAME wrap_i32_2
#define DIMENSIONS :,:
#include "wrap.inc"
#define NAME wrap_i32_3
#define DIMENSIONS :,:,:
#include "wrap.inc"
#define NAME wrap_i32_4
#define DIMENSIONS :,:,:,:
#include "wrap.inc"
#undef ELEMENT
#undef TYPE_CODE

  ! What wrapping does for any type and rank, once `array` has the bounds and the memory.
  subroutine wrap_any(self, context, array, halo, halos, edge, levels, components, flat, cells, &
                      name, stat)
    class(kw_field), intent(inout) :: self
    type(kw_context), intent(in) :: context
    type(array_info), intent(inout) :: array
    integer, intent(in), optional :: halo, halos(:), levels, cells(:)
    character(*), intent(in), optional :: edge, name
    logical, intent(in), optional :: components, flat
    integer, intent(out), optional :: stat
    array%axes = min(array%rank, 3)
    if (present(components)) array%axes = array%rank - merge(1, 0, components)
    if (refuses(array%axes < 1 .or. array%axes > 3, &
                'a field has one to three dimensions, and then maybe its components', stat)) return
    array%halo = or_zero(halo)
    if (present(halos)) then
      if (refuses(size(halos) /= array%axes, 'halos needs a width for each dimension', stat)) return
      array%halo(:array%axes) = halos
    end if
    if (present(cells)) then
      if (refuses(size(cells) /= array%axes, 'cells needs a size for each dimension', stat)) return
      array%cells(:array%axes) = cells
    end if
    if (present(levels)) array%levels = levels
    if (present(flat)) array%axes = merge(0, array%axes, flat)
    call conclude(kwf_field_wrap(context%record, array, to_c(edge), to_c(name), self%record), stat)
  end subroutine

  !> Makes a field of zeros that lies only on the device, with the shape, type and edges of `like`.
  subroutine field_create(self, like, levels, name, stat)
    class(kw_field), intent(out) :: self
    type(kw_field), intent(in) :: like
    integer, intent(in), optional :: levels
    character(*), intent(in), optional :: name
    integer, intent(out), optional :: stat
    call conclude(kwf_field_create(like%record, or_zero(levels), to_c(name), self%record), stat)
  end subroutine

  !> Makes each level one step older.
  subroutine field_cycle(self, stat)
    class(kw_field), intent(in) :: self
    integer, intent(out), optional :: stat
    if (is_usable(self%record, stat)) call kw_field_cycle(kwf_handle(self%record))
  end subroutine

  !> Takes the values of a field of the same shape, halos included, on the device.
  subroutine field_copy(self, source, stat)
    class(kw_field), intent(in) :: self
    type(kw_field), intent(in) :: source
    integer, intent(out), optional :: stat
    if (.not. is_usable(self%record, stat)) return
    if (.not. is_usable(source%record, stat)) return
    call conclude(kw_field_copy(kwf_handle(self%record), 0, kwf_handle(source%record), 0), stat)
  end subroutine

  !> Until `give_back`, the values stay on the device, and the program keeps off the arrays.
  subroutine field_hold(self, stat)
    class(kw_field), intent(in) :: self
    integer, intent(out), optional :: stat
    if (is_usable(self%record, stat)) call conclude(kw_field_hold(kwf_handle(self%record)), stat)
  end subroutine

  subroutine field_give_back(self, stat)
    class(kw_field), intent(in) :: self
    integer, intent(out), optional :: stat
    if (is_usable(self%record, stat)) call conclude(kw_field_return(kwf_handle(self%record)), stat)
  end subroutine

  !> Lets go of the arrays. Call it before they are deallocated, unless the context is closed.
  subroutine field_destroy(self)
    class(kw_field), intent(inout) :: self
    call kw_field_destroy(take_handle(self%record))
  end subroutine

end module
