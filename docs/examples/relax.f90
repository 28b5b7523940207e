! One Jacobi sweep. Its directive lacks 'teams distribute'.
subroutine relax(n, old, new)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: old(0:n + 1)
  real(8), intent(out) :: new(n)
  integer :: i
  !$omp target parallel do
  do i = 1, n
    new(i) = (old(i - 1) + old(i + 1)) / 2
  end do
end subroutine
