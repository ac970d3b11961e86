!> Kernwise for Fortran 2008. See docs/fortran.md.
!>
!> Each call that can fail takes an optional `stat`, which is 0 on success, and kw_message() then
!> names the cause. Without `stat`, a failure prints that message and stops the program.
module kernwise
  use kernwise_base, only: kw_context, kw_team, kw_mpi_team, kw_message
  use kernwise_fields, only: kw_field
  use kernwise_kernels, only: kw_source, kw_kernel, kw_step
  use kernwise_solvers, only: kw_solver, kw_multigrid
  implicit none
end module
