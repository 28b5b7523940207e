module euler
  implicit none
  integer, parameter :: species = 4
contains

  subroutine flux(n, q, velocity, f)
    integer, intent(in) :: n
    real(8), intent(in) :: q(n, species), velocity(n)
    real(8), intent(out) :: f(n, species)
    real(8) :: jump(species), mean(species), total
    integer :: i, s

    !$omp target teams distribute parallel do private(jump, mean, total, s)
    do i = 1, n - 1
      total = 0
      do s = 1, species
        jump(s) = q(i + 1, s) - q(i, s)
        mean(s) = (q(i + 1, s) + q(i, s)) / 2
        total = total + jump(s) * jump(s)
      end do
      do s = 1, species
        f(i, s) = velocity(i) * (mean(s) - jump(s) / (1 + total))
      end do
    end do
  end subroutine

  subroutine advance(n, dt, f, q)
    integer, intent(in) :: n
    real(8), intent(in) :: dt, f(n)
    real(8), intent(inout) :: q(n)
    integer :: i

    !$omp target teams distribute parallel do
    do i = 2, n - 1
      q(i) = q(i) - dt * (f(i) - f(i - 1))
    end do
  end subroutine
end module
