subroutine minmod(n, q, slope)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: q(n)
  real(8), intent(out) :: slope(n)
  real(8) :: left, right
  integer :: i

  !$omp target teams distribute parallel do private(left, right)
  do i = 2, n - 1
    left = q(i) - q(i - 1)
    right = q(i + 1) - q(i)
    slope(i) = max(0d0, min(left, right)) + min(0d0, max(left, right))
  end do
end subroutine
