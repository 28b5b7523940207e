module state
  implicit none
contains
  real(8) function pressure(rho, e)
    !$omp declare target
    real(8), intent(in) :: rho, e
    pressure = 0.4d0 * rho * e / (1 - 0.01d0 * rho) - sqrt(rho)
  end function
end module
