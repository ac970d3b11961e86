  !> Makes a field over `array`, which must be contiguous, and a target or a pointer.
  !>
  !> `halo`, or `halos` by dimension, is the width of its rim, and `edge` what fills that. `past` and
  !> `older` are levels 1 and 2, and the library holds any further `levels`. With `components`, the
  !> last dimension is those. A `flat` array has no grid. `cells` is the size of a split grid.
  subroutine NAME(self, context, array, halo, halos, edge, past, older, levels, components, flat, &
                  cells, name, stat)
    class(kw_field), intent(out) :: self
    type(kw_context), intent(in) :: context
    ! A pointer keeps the array's own bounds, and is never a temporary copy.
    ELEMENT, pointer, intent(in) :: array(DIMENSIONS)
    ELEMENT, pointer, intent(in), optional :: past(DIMENSIONS), older(DIMENSIONS)
    integer, intent(in), optional :: halo, halos(:), levels, cells(:)
    character(*), intent(in), optional :: edge, name
    logical, intent(in), optional :: components, flat
    integer, intent(out), optional :: stat
    type(array_info) :: info
    if (.not. takes(array, 1)) return
    if (present(past)) then
      if (.not. takes(past, 2)) return
    end if
    if (present(older)) then
      if (.not. takes(older, 3)) return
    end if
    info%type = TYPE_CODE
    info%rank = size(shape(array))
    info%lower(:info%rank) = lbound(array)
    info%extent(:info%rank) = shape(array)
    call wrap_any(self, context, info, halo, halos, edge, levels, components, flat, cells, name, stat)
  contains
    logical function takes(level, number)
      ELEMENT, pointer, intent(in) :: level(DIMENSIONS)
      integer, intent(in) :: number
      takes = .false.
      if (refuses(.not. associated(level), 'the array is not allocated', stat)) return
      if (refuses(size(level, kind=c_int64_t) == 0 .or. .not. is_contiguous(level), &
                  'the array is empty or not contiguous: wrap a whole array', stat)) return
      if (refuses(any(shape(level) /= shape(array)), 'the levels differ in shape', stat)) return
      info%memory(number) = c_loc(level)
      info%levels = number
      takes = .true.
    end function
  end subroutine
#undef NAME
#undef DIMENSIONS
