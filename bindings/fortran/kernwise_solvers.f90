! The sparse solver, and multigrid with a cell function as the operator.
module kernwise_solvers
  use, intrinsic :: iso_c_binding
  use kernwise_base
  use kernwise_fields
  use kernwise_kernels
  implicit none
  private

  !> Solves A x = b in double precision, for a matrix in CSR or block CSR that counts from 1.
  type, public :: kw_solver
    type(c_ptr), private :: record = c_null_ptr
  contains
    procedure :: create => solver_create
    procedure, private :: set_numbers, set_blocks
    generic :: set_values => set_numbers, set_blocks
    procedure :: solve => solver_solve
    procedure :: destroy => solver_destroy
  end type

  !> Finds the field for which a linear cell function gives a right-hand side.
  type, public :: kw_multigrid
    type(c_ptr), private :: record = c_null_ptr
  contains
    procedure :: create => multigrid_create
    procedure :: solve => multigrid_solve
    procedure :: destroy => multigrid_destroy
  end type

  interface
    integer(c_int) function kwf_solver_create(context, rows, row_starts, blocks, columns, block, &
        method, preconditioner, tolerance, max_iterations, pressure_index, solver) bind(c)
      import
      type(c_ptr), value :: context
      integer(c_int), value :: rows, blocks, block, max_iterations, pressure_index
      integer(c_int), intent(in) :: row_starts(*), columns(*)
      character(kind=c_char), intent(in) :: method(*), preconditioner(*)
      real(c_double), value :: tolerance
      type(c_ptr), intent(inout) :: solver
    end function
    integer(c_int) function kwf_solver_set_values(solver, values, count) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), intent(in) :: values(*)
      integer(c_int64_t), value :: count
    end function
    integer(c_int) function kwf_solver_solve(solver, b, b_count, x, x_count, iterations, &
        residual) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), intent(in) :: b(*)
      integer(c_int64_t), value :: b_count, x_count
      real(c_double), intent(inout) :: x(*)
      integer(c_int), intent(out) :: iterations
      real(c_double), intent(out) :: residual
    end function
    subroutine kwf_solver_destroy(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end subroutine
    integer(c_int) function kwf_multigrid_create(kernel, unknown, x, tolerance, max_iterations, &
        multigrid) bind(c)
      import
      type(c_ptr), value :: kernel, x
      character(kind=c_char), intent(in) :: unknown(*)
      real(c_double), value :: tolerance
      integer(c_int), value :: max_iterations
      type(c_ptr), intent(inout) :: multigrid
    end function
    integer(c_int) function kwf_multigrid_solve(multigrid, rhs, iterations, residual) bind(c)
      import
      type(c_ptr), value :: multigrid, rhs
      integer(c_int), intent(out) :: iterations
      real(c_double), intent(out) :: residual
    end function
    subroutine kw_multigrid_destroy(multigrid) bind(c)
      import
      type(c_ptr), value :: multigrid
    end subroutine
  end interface

contains

  real(c_double) function real_or_zero(number)
    real(c_double), intent(in), optional :: number
    real_or_zero = 0
    if (present(number)) real_or_zero = number
  end function

  !> Takes the pattern. The defaults are "bicgstab", "ilu0", a `block` of 1, 1e-8 and 1000
  !> iterations. `pressure_index` counts from 1, and is 2 by default, as in OPM.
  subroutine solver_create(self, context, row_starts, columns, block, method, preconditioner, &
                           tolerance, max_iterations, pressure_index, stat)
    class(kw_solver), intent(out) :: self
    type(kw_context), intent(in) :: context
    integer, intent(in) :: row_starts(:), columns(:)
    integer, intent(in), optional :: block, max_iterations, pressure_index
    character(*), intent(in), optional :: method, preconditioner
    real(c_double), intent(in), optional :: tolerance
    integer, intent(out), optional :: stat
    call conclude(kwf_solver_create(context%record, size(row_starts) - 1, row_starts, &
                                    size(columns), columns, or_zero(block), to_c(method), &
                                    to_c(preconditioner), real_or_zero(tolerance), &
                                    or_zero(max_iterations), or_zero(pressure_index), self%record), &
                  stat)
  end subroutine

  !> Takes a value for each entry of `columns`, and factors the matrix.
  subroutine set_numbers(self, values, stat)
    class(kw_solver), intent(in) :: self
    real(c_double), intent(in) :: values(:)
    integer, intent(out), optional :: stat
    call conclude(kwf_solver_set_values(self%record, values, size(values, kind=c_int64_t)), stat)
  end subroutine

  !> The same for blocks, as values(row, column, entry).
  subroutine set_blocks(self, values, stat)
    class(kw_solver), intent(in) :: self
    real(c_double), intent(in) :: values(:, :, :)
    integer, intent(out), optional :: stat
    if (refuses(size(values, 1) /= size(values, 2), 'blocks are values(row, column, entry)', &
                stat)) return
    call conclude(kwf_solver_set_values(self%record, values, size(values, kind=c_int64_t)), stat)
  end subroutine

  !> Starts from zeros, or with `has_guess` from `x`. It fails if it does not converge.
  subroutine solver_solve(self, b, x, has_guess, iterations, residual, stat)
    class(kw_solver), intent(in) :: self
    real(c_double), intent(in) :: b(:)
    real(c_double), intent(inout) :: x(:)
    logical, intent(in), optional :: has_guess
    integer, intent(out), optional :: iterations, stat
    real(c_double), intent(out), optional :: residual
    real(c_double), allocatable :: found(:)
    real(c_double) :: left
    integer(c_int) :: count, status
    allocate (found(size(x)), source=0.0_c_double)
    if (present(has_guess)) then
      if (has_guess) found = x
    end if
    status = kwf_solver_solve(self%record, b, size(b, kind=c_int64_t), found, &
                              size(x, kind=c_int64_t), count, left)
    if (status == 0) x = found
    if (present(iterations)) iterations = count
    if (present(residual)) residual = left
    call conclude(status, stat)
  end subroutine

  subroutine solver_destroy(self)
    class(kw_solver), intent(inout) :: self
    call kwf_solver_destroy(self%record)
    self%record = c_null_ptr
  end subroutine

  !> `operator` is linear in its input `unknown`, and has one output. Bind its other arguments first.
  subroutine multigrid_create(self, operator, unknown, x, tolerance, max_iterations, stat)
    class(kw_multigrid), intent(out) :: self
    type(kw_kernel), intent(in) :: operator
    character(*), intent(in) :: unknown
    type(kw_field), intent(in) :: x
    real(c_double), intent(in), optional :: tolerance
    integer, intent(in), optional :: max_iterations
    integer, intent(out), optional :: stat
    call conclude(kwf_multigrid_create(operator%record, to_c(unknown), x%record, &
                                       real_or_zero(tolerance), or_zero(max_iterations), &
                                       self%record), stat)
  end subroutine

  !> Improves x from its present values, under its edges. `rhs` is an array like x, halo and all.
  subroutine multigrid_solve(self, rhs, iterations, residual, stat)
    class(kw_multigrid), intent(in) :: self
    type(kw_field), intent(in) :: rhs
    integer, intent(out), optional :: iterations, stat
    real(c_double), intent(out), optional :: residual
    real(c_double) :: left
    integer(c_int) :: count, status
    status = kwf_multigrid_solve(self%record, rhs%record, count, left)
    if (present(iterations)) iterations = count
    if (present(residual)) residual = left
    call conclude(status, stat)
  end subroutine

  subroutine multigrid_destroy(self)
    class(kw_multigrid), intent(inout) :: self
    call kw_multigrid_destroy(take_handle(self%record))
  end subroutine

end module
