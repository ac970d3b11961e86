  ! The body that both precisions share.
  integer(c_int), value :: n
  real(wp), intent(out) :: rate(n)
  real(wp), intent(in) :: heat(n), water(n)
  real(wp) :: t, q, saturation, fall, evaporation
  integer :: i
  !$omp parallel do simd private(t, q, saturation, fall, evaporation)
  do i = 1, n
    t = 250 + 50 * heat(i)
    q = 1e-3_wp * water(i)
    saturation = 611.2_wp * exp(17.67_wp * (t - 273.15_wp) / (t - 29.65_wp))
    fall = 36.34_wp * q**0.1364_wp * log(saturation)
    evaporation = (1.6_wp + 124.9_wp * q**0.2046_wp) * q**0.525_wp
    rate(i) = fall + merge(evaporation, 0.0_wp, t > 273.15_wp) + sin(2 * t) / 2
  end do
