! A grid that the ranks split unevenly, over their own arrays, against the whole in plain Fortran.
program ranks
  use mpi_f08
  use kernwise
  implicit none
  integer, parameter :: cells(2) = [7, 9]
  real, allocatable, target :: u(:, :)
  real :: whole(cells(1), cells(2)), total
  integer :: first(2), last(2), upper(2), i
  type(kw_context) :: context
  type(kw_field) :: field
  type(kw_kernel) :: mix

  call mpi_init()
  call context%open(team=kw_mpi_team(mpi_comm_world%mpi_val))
  call context%part(cells, 1, first, last, upper)
  allocate (u(first(1) - 1:upper(1), first(2) - 1:upper(2)), source=0.0)
  whole = reshape([(mod(i * i, 11), i=1, size(whole))], cells)
  u(first(1):last(1), first(2):last(2)) = whole(first(1):last(1), first(2):last(2))
  call field%wrap(context, u, halo=1, edge='periodic', levels=2, cells=cells)

  call mix%create(context, 'KW_CELL void mix(kw_cell c, KW_OUT real *u, KW_IN real *u_p, '// &
                  'KW_SUM real *total) { u(0, 0) = u_p(1, 0) - u_p(0, -1); *total += u(0, 0); }', 'mix')
  call mix%bind('u', field)
  call mix%box([1, 3], cells)
  do i = 1, 3
    call field%cycle()
    call mix%run()
    whole(:, 3:) = cshift(whole(:, 3:), 1, 1) - whole(:, 2:cells(2) - 1)
  end do
  call mix%get('total', total)
  call context%close()

  if (product(last - first + 1) == product(cells)) error stop 'the grid was not split'
  if (any(abs(u(first(1):last(1), first(2):last(2)) - whole(first(1):last(1), first(2):last(2))) > 0) &
      .or. abs(total - sum(whole(:, 3:))) > 0) error stop 'the ranks differ from the whole'
  call mpi_finalize()
end program
