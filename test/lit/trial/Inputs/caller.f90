module caller
  use state
  implicit none
contains
  subroutine closure(n, rho, e, p)
    integer :: n, i
    real(8) :: rho(n), e(n), p(n)
    !$omp target teams distribute parallel do
    do i = 1, n
      p(i) = pressure(rho(i), e(i))
    end do
  end subroutine

  subroutine neighbour(n, p)
    integer :: n, i
    real(8) :: p(n)
    !$omp target teams distribute parallel do
    do i = 1, n
      p(i) = 2 * p(i)
    end do
  end subroutine
end module
