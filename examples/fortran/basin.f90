! basin [CELLS [STEPS]] runs the solver of basin_plain.f90 on the device, over its own arrays, and
! compares the two in their answers and their times.
program basin
  use basin_plain
  use kernwise
  use example_basin_kernels, only: basin_source
  implicit none
  integer, parameter :: rounds = 5
  real(wp), allocatable, target :: h(:, :), u(:, :), v(:, :), depth(:, :)
  real(wp), allocatable :: plain_h(:, :), plain_u(:, :), plain_v(:, :)
  real(wp) :: ours(rounds), theirs(rounds), difference
  type(kw_context) :: context
  type(kw_step) :: step
  integer :: nx, ny, steps, round, i, j

  nx = argument(1, 2000)
  ny = nx * 3 / 4
  steps = argument(2, 100)
  allocate (h(nx, ny), u(0:nx, ny), v(nx, 0:ny), depth(nx, ny))
  do concurrent (i=1:nx, j=1:ny)
    h(i, j) = cos(9.0_wp * i / nx) * cos(7.0_wp * j / ny)
    depth(i, j) = 1 - 0.7_wp * i / nx
  end do
  u = 0
  v = 0
  allocate (plain_h, source=h)
  allocate (plain_u, source=u)
  allocate (plain_v, source=v)

  call context%open()
  call record_step()
  do round = 1, rounds
    ours(round) = seconds()
    call step%run(steps)
    ours(round) = seconds() - ours(round)
    theirs(round) = seconds()
    call plain_steps(nx, ny, plain_h, plain_u, plain_v, depth, steps)
    theirs(round) = seconds() - theirs(round)
    ! Between runs the arrays are the program's own.
    h(nx / 2, ny / 2) = h(nx / 2, ny / 2) + 0.1_wp
    plain_h(nx / 2, ny / 2) = plain_h(nx / 2, ny / 2) + 0.1_wp
  end do

  difference = max(maxval(abs(h - plain_h)), maxval(abs(u - plain_u)), maxval(abs(v - plain_v)))
  print '(a, f10.3, a)', 'plain:', 1e3 * median(theirs) / steps, ' ms a step'
  print '(2a, f10.3, a)', context%device(), ':', 1e3 * median(ours) / steps, ' ms a step'
  call context%close()
  if (.not. difference < 1e-11_wp) error stop 'the two differ'
  print '(a)', 'The two agree.'

contains

  subroutine record_step()
    type(kw_field) :: h_field, u_field, v_field, depth_field
    type(kw_kernel) :: push_x, push_y, rise

    ! The faces on the walls are the halos of u and v, so all four start at (1, 1).
    call h_field%wrap(context, h)
    call u_field%wrap(context, u, halos=[1, 0])
    call v_field%wrap(context, v, halos=[0, 1])
    call depth_field%wrap(context, depth)

    call push_x%create(context, basin_source(), 'push_x')
    call push_x%bind('u', u_field)
    call push_x%bind('h', h_field)
    call push_x%set('dt', dt)
    call push_x%set('drag', drag)

    call push_y%create(context, basin_source(), 'push_y')
    call push_y%bind('v', v_field)
    call push_y%bind('h', h_field)
    call push_y%set('dt', dt)
    call push_y%set('drag', drag)

    call rise%create(context, basin_source(), 'rise')
    call rise%bind('h', h_field)
    call rise%bind('u', u_field)
    call rise%bind('v', v_field)
    call rise%bind('depth', depth_field)
    call rise%set('dt', dt)

    call step%begin(context)
    call push_x%run()
    call push_y%run()
    call rise%run()
    call step%end()
  end subroutine

  integer function argument(place, otherwise)
    integer, intent(in) :: place, otherwise
    character(32) :: text
    call get_command_argument(place, text)
    argument = otherwise
    if (text /= '') read (text, *) argument
  end function

  real(wp) function seconds()
    integer(selected_int_kind(18)) :: ticks, rate
    call system_clock(ticks, rate)
    seconds = real(ticks, wp) / real(rate, wp)
  end function

  real(wp) function median(times)
    real(wp), intent(in) :: times(:)
    integer :: n
    median = minval(times, [(2 * count(times <= times(n)) > size(times), n=1, size(times))])
  end function

end program
