! The Fortran module, against plain loops.
program tests
  use, intrinsic :: iso_fortran_env, only: wp => real64
  use kernwise
  implicit none
  character(*), parameter :: text = &
    'KW_CELL void mix(kw_cell c, KW_OUT real *u, KW_IN real *u_p, real a, KW_SUM real *total)'// &
    '{ u(0, 0) = a * u_p(-1, 0) + u_p(0, 1); *total += u(0, 0); }'// &
    'KW_CELL void pick(kw_cell c, KW_OUT int *n, KW_IN float *w, KW_IN int *table, int k)'// &
    '{ n(0) = table[k] + w(0, 0, 0, 1); }'// &
    'KW_CELL void laplace(kw_cell c, KW_OUT real *out, KW_IN real *p)'// &
    '{ out(0) = 2 * p(0) - p(-1) - p(1); }'
  type(kw_context) :: context

  call context%open()
  call boxes_and_levels_are_in_the_arrays_own_indices()
  if (index(context%device(), 'opencl') == 0) then
    call components_integers_and_flat_arrays()
    call solvers_converge()
  end if
  call mistakes_are_named()

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print '(4a)', 'FAILED: ', what, '; the latest message: ', kw_message()
    error stop 1
  end subroutine

  subroutine check_refused(stat, words)
    integer, intent(in) :: stat
    character(*), intent(in) :: words
    character(:), allocatable :: message
    message = kw_message()
    call check(stat /= 0 .and. index(message, words) > 0, words)
  end subroutine

  subroutine boxes_and_levels_are_in_the_arrays_own_indices()
    real(wp), allocatable, target :: u(:, :), old(:, :)
    real(wp), allocatable :: plain(:, :), before(:, :)
    real(wp) :: total
    type(kw_field) :: field, spare
    type(kw_kernel) :: mix
    type(kw_step) :: step
    character(20) :: padded = 'u'
    integer :: round, n
    allocate (u(-3:6, 9:15), old(-3:6, 9:15), plain(-3:6, 9:15), before(-3:6, 9:15))
    call random_number(u)
    old = u
    plain = u
    call field%wrap(context, u, halo=1, past=old, edge='x=periodic y=zero y+=value(2)')
    call mix%create(context, text, 'mix')
    call mix%box([-2, 12], [3, 14])
    call mix%bind(padded, field)
    call step%begin(context)
    call field%cycle()
    call mix%run()
    call step%end()
    do round = 1, 3
      u(0, 13) = round
      plain(0, 13) = round
      call mix%set('a', 0.25 * round)
      if (round == 3) call field%hold()
      call step%run(round)
      if (round == 3) call field%give_back()
      do n = 1, round
        before = plain
        before(-3, :) = before(5, :)
        before(:, 15) = 4 - before(:, 14)
        plain(-2:3, 12:14) = 0.25_wp * round * before(-3:2, 12:14) + before(-2:3, 13:15)
      end do
      call check(all(abs(u(-2:5, 10:14) - plain(-2:5, 10:14)) < 1e-13_wp), 'level 0')
      call check(all(abs(old(-2:5, 10:14) - before(-2:5, 10:14)) < 1e-13_wp), 'level 1')
    end do
    call mix%get('total', total)
    call check(abs(total - sum(plain(-2:3, 12:14))) < 1e-12_wp, 'the sum')
    call check(index(step%plan(), 'mix') > 0, 'the plan')
    call spare%create(like=field)
    call spare%copy(field)
    u = 0
    call field%copy(spare)
    call check(all(abs(u(-2:5, 10:14) - plain(-2:5, 10:14)) < 1e-13_wp), 'the copy')
    call field%destroy()
    call step%run(1, stat=n)
    call check_refused(n, 'destroyed')
  end subroutine

  subroutine components_integers_and_flat_arrays()
    integer, target :: n(5), table(0:2)
    real, target :: w(5, 2)
    type(kw_field) :: fields(3)
    type(kw_kernel) :: pick
    table = [100, 200, 300]
    w = reshape([0, 0, 0, 0, 0, 1, 2, 3, 4, 5], shape(w))
    n = 0
    call fields(1)%wrap(context, n)
    call fields(2)%wrap(context, w, components=.true.)
    call fields(3)%wrap(context, table, flat=.true.)
    call pick%create(context, text, 'pick')
    call pick%bind('n', fields(1))
    call pick%bind('w', fields(2))
    call pick%bind('table', fields(3))
    call pick%set('k', 2)
    call pick%run()
    call check(all(n == [301, 302, 303, 304, 305]), 'components and a table')
  end subroutine

  subroutine solvers_converge()
    real(wp), target :: p(0:17), rhs(0:17)
    real(wp) :: blocks(2, 2, 3), x(4), residual
    type(kw_field) :: p_field, rhs_field
    type(kw_kernel) :: laplace
    type(kw_multigrid) :: multigrid
    type(kw_solver) :: solver
    integer :: i, stat
    p = 0
    rhs = 0
    call p_field%wrap(context, p, halo=1, edge='x-=value(0) x+=value(16)')
    call rhs_field%wrap(context, rhs, halo=1)
    call laplace%create(context, text, 'laplace')
    call multigrid%create(laplace, 'p', p_field)
    call multigrid%solve(rhs_field, residual=residual)
    call check(all(abs(p(1:16) - [(i - 0.5_wp, i=1, 16)]) < 1e-5_wp), 'a line between two values')
    call multigrid%destroy()

    blocks = reshape([4, 1, 0, 3, 1, 0, 2, 1, 5, 2, 1, 6], shape(blocks))
    call solver%create(context, [1, 3, 4], [1, 2, 2], block=2, preconditioner='jacobi')
    call solver%set_values(blocks)
    call solver%solve([1.0_wp, 2.0_wp, 3.0_wp, 4.0_wp], x, residual=residual)
    call check(all(abs([matmul(blocks(:, :, 1), x(1:2)) + matmul(blocks(:, :, 2), x(3:4)), &
                        matmul(blocks(:, :, 3), x(3:4))] - [1, 2, 3, 4]) < 1e-7_wp), 'A x = b')
    call solver%solve(x(1:3) + 1, x, stat=stat)
    call check_refused(stat, 'each need 4 values')
    call solver%destroy()
    call solver%create(context, [0, 2, 3], [0, 1, 1], stat=stat)
    call check_refused(stat, 'must run from 1')
  end subroutine

  subroutine mistakes_are_named()
    real(wp), target :: a(0:5, 0:5), b(6, 6)
    real(wp), allocatable, target :: absent(:, :)
    type(kw_field) :: one, other
    type(kw_kernel) :: mix
    integer :: stat
    a = 0
    b = 0
    call one%wrap(context, a(1:4, :), stat=stat)
    call check_refused(stat, 'not contiguous')
    allocate (absent(1, 1))
    deallocate (absent)
    call one%wrap(context, absent, stat=stat)
    call check_refused(stat, 'not allocated')
    call one%wrap(context, a, halo=3, stat=stat)
    call check_refused(stat, 'no cells within a halo of 3')
    call one%wrap(context, a, halo=1, edge='wrap', stat=stat)
    call check_refused(stat, "no edge 'wrap'")
    call one%wrap(context, a, halo=1, edge='value(1d0)', stat=stat)
    call check_refused(stat, 'as in value(1.5e-3)')
    call mix%create(context, 'absent.kw', 'mix', stat=stat)
    call check_refused(stat, 'absent.kw')
    call mix%run(stat=stat)
    call check_refused(stat, 'has not been made')

    call one%wrap(context, a, halo=1)
    call other%wrap(context, b, halo=1)
    call mix%create(context, text, 'mix')
    call mix%bind('u', one)
    call mix%bind('u_p', other)
    call mix%run(stat=stat)
    call check_refused(stat, "'u' start at 1 and those of 'u_p' at 2")
    call context%close()
    call mix%run(stat=stat)
    call check_refused(stat, 'closed')
    call one%destroy()
  end subroutine

end program
