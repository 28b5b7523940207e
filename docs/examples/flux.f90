! Two steps of a finite-volume solver for a mixture of gases.
module euler
  implicit none
  integer, parameter :: species = 12
contains

  ! The Rusanov flux through each face. It holds both cells' states at once.
  subroutine flux(n, density, speed, sound, f)
    integer, intent(in) :: n
    real(8), intent(in) :: density(0:n, species), speed(0:n), sound(0:n)
    real(8), intent(out) :: f(n, species)
    real(8) :: left(species), right(species), wave, mass
    integer :: i, s
    !$omp target teams distribute parallel do private(left, right, wave, mass, s)
    do i = 1, n
      mass = 0
      do s = 1, species
        left(s) = density(i - 1, s)
        right(s) = density(i, s)
        mass = mass + left(s) + right(s)
      end do
      wave = max(abs(speed(i - 1)) + sound(i - 1), abs(speed(i)) + sound(i))
      do s = 1, species
        f(i, s) = (left(s) * (speed(i - 1) + wave) + right(s) * (speed(i) - wave)) / mass
      end do
    end do
  end subroutine

  ! One explicit step in time.
  subroutine advance(n, ratio, f, density)
    integer, intent(in) :: n
    real(8), intent(in) :: ratio, f(n + 1)
    real(8), intent(inout) :: density(n)
    integer :: i
    !$omp target teams distribute parallel do
    do i = 1, n
      density(i) = density(i) - ratio * (f(i + 1) - f(i))
    end do
  end subroutine
end module
