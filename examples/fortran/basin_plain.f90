! Long waves in a closed basin, on a staggered grid: the solver as it was before its port.
!
!        +--- v(i, j) ---+
!        |               |         The surface's height h lies in the cells, and the velocities on
!   u(i - 1, j)  h(i, j)  u(i, j)  their faces. Those on the walls stay 0.
!        |               |
!        +- v(i, j - 1) -+
module basin_plain
  use, intrinsic :: iso_fortran_env, only: wp => real64
  implicit none
  real(wp), parameter :: dt = 0.4_wp, drag = 0.001_wp
contains
  subroutine plain_steps(nx, ny, h, u, v, depth, steps)
    integer, intent(in) :: nx, ny, steps
    real(wp), intent(inout) :: h(nx, ny), u(0:nx, ny), v(nx, 0:ny)
    real(wp), intent(in) :: depth(nx, ny)
    integer :: step, i, j
    do step = 1, steps
      !$omp parallel do
      do j = 1, ny
        do i = 1, nx - 1
          u(i, j) = (1 - drag) * u(i, j) - dt * (h(i + 1, j) - h(i, j))
        end do
      end do
      !$omp parallel do
      do j = 1, ny - 1
        do i = 1, nx
          v(i, j) = (1 - drag) * v(i, j) - dt * (h(i, j + 1) - h(i, j))
        end do
      end do
      !$omp parallel do
      do j = 1, ny
        do i = 1, nx
          h(i, j) = h(i, j) - dt * depth(i, j) * (u(i, j) - u(i - 1, j) + v(i, j) - v(i, j - 1))
        end do
      end do
    end do
  end subroutine
end module
