module math
  implicit none
contains
  subroutine waves(n, a)
    integer :: n, i
    real(8) :: a(n)
    !$omp target teams distribute parallel do
    do i = 1, n
      a(i) = sin(a(i)) * cos(2 * a(i))
    end do
  end subroutine

  subroutine rates(n, t, k)
    integer :: n, i
    real(8) :: t(n), k(n)
    !$omp target teams distribute parallel do
    do i = 1, n
      k(i) = t(i)**1.5d0 * exp(-300 / t(i)) + log(t(i))
    end do
  end subroutine

  subroutine gravity(n, x, f)
    integer :: n, i, j
    real :: x(3, n), f(3, n), dx, dy, dz, r
    !$omp target teams distribute parallel do private(j, dx, dy, dz, r)
    do i = 1, n
      do j = 1, n
        dx = x(1, j) - x(1, i)
        dy = x(2, j) - x(2, i)
        dz = x(3, j) - x(3, i)
        r = sqrt(dx * dx + dy * dy + dz * dz + 1e-6)
        f(1, i) = f(1, i) + dx / r**3
        f(2, i) = f(2, i) + dy / r**3
        f(3, i) = f(3, i) + dz / r**3
      end do
    end do
  end subroutine

  subroutine blocks(n, a, x)
    integer :: n, i, r, c
    real(8) :: a(n, 6, 6), x(n, 6), m(6, 6), s
    !$omp target teams distribute parallel do private(r, c, m, s)
    do i = 1, n
      do c = 1, 6
        do r = 1, 6
          m(r, c) = a(i, r, c)
        end do
      end do
      do r = 1, 6
        s = 0
        do c = 1, 6
          s = s + m(r, c) * m(c, r) * x(i, c)
        end do
        x(i, r) = s
      end do
    end do
  end subroutine
end module
