! rain.kw in Fortran, in both precisions. gfortran would join the sine and the cosine of one value
! into a call that it cannot vectorise, so their product is written as one sine.

subroutine rain_f32(n, rate, heat, water) bind(c)
  use, intrinsic :: iso_c_binding, only: c_int, wp => c_float
  implicit none
  include "rain.inc"
end subroutine

subroutine rain_f64(n, rate, heat, water) bind(c)
  use, intrinsic :: iso_c_binding, only: c_int, wp => c_double
  implicit none
  include "rain.inc"
end subroutine
