module loops
  implicit none
  type particle
    real(8) :: x(3), v(3), mass
    integer :: cell
  end type
contains
  subroutine axpy(n, a, x, y)
    integer :: n, i
    real(8) :: a, x(n), y(n)
    !$omp target teams distribute parallel do
    do i = 1, n
      y(i) = y(i) + a * x(i)
    end do
  end subroutine

  subroutine transpose2(n, m, a, b)
    integer :: n, m, i, j
    real :: a(n, m), b(m, n)
    !$omp target teams distribute parallel do collapse(2)
    do j = 1, m
      do i = 1, n
        b(j, i) = a(i, j)
      end do
    end do
  end subroutine

  subroutine stencil3(n, u, v)
    integer :: n, i, j, k
    real(8) :: u(0:n+1, 0:n+1, 0:n+1), v(n, n, n)
    !$omp target teams distribute parallel do collapse(3)
    do k = 1, n
      do j = 1, n
        do i = 1, n
          v(i, j, k) = u(i-1, j, k) + u(i+1, j, k) + u(i, j-1, k) + u(i, j+1, k) &
                     + u(i, j, k-1) + u(i, j, k+1) - 6 * u(i, j, k)
        end do
      end do
    end do
  end subroutine

  subroutine small_private(n, q, f)
    integer :: n, i, k
    real(8) :: q(n, 5), f(n, 5), w(5)
    !$omp target teams distribute parallel do private(w, k)
    do i = 1, n
      do k = 1, 5
        w(k) = q(i, k) / q(i, 1)
      end do
      do k = 1, 5
        f(i, k) = w(k) * w(6 - k) + w(2)
      end do
    end do
  end subroutine

  subroutine large_private(n, key, a)
    integer :: n, i, k, key(n)
    real(8) :: a(n), table(200)
    !$omp target teams distribute parallel do private(table, k)
    do i = 1, n
      do k = 1, 200
        table(k) = a(mod(i + k, n) + 1)
      end do
      a(i) = table(key(i))
    end do
  end subroutine

  subroutine push(n, p, dt)
    integer :: n, i, d
    type(particle) :: p(n)
    real(8) :: dt
    !$omp target teams distribute parallel do private(d)
    do i = 1, n
      do d = 1, 3
        p(i)%x(d) = p(i)%x(d) + dt * p(i)%v(d) / p(i)%mass
      end do
      p(i)%cell = int(p(i)%x(1))
    end do
  end subroutine

  subroutine shaped(a, b, c)
    real(8) :: a(:, :), b(:, :), c(:, :), s
    integer :: i, j, k
    !$omp target teams distribute parallel do collapse(2) private(s, k)
    do j = 1, size(c, 2)
      do i = 1, size(c, 1)
        s = 0
        do k = 1, size(a, 2)
          s = s + a(i, k) * b(k, j)
        end do
        c(i, j) = s
      end do
    end do
  end subroutine

  subroutine long_index(n, a)
    integer(8) :: n, i
    complex(8) :: a(n)
    !$omp target teams distribute parallel do thread_limit(128)
    do i = 1, n
      a(i) = a(i) * a(n + 1 - i)
    end do
  end subroutine

  subroutine histogram(n, key, bins)
    integer :: n, i, key(n), bins(64)
    !$omp target teams distribute parallel do
    do i = 1, n
      !$omp atomic
      bins(key(i)) = bins(key(i)) + 1
    end do
  end subroutine

  subroutine one_team(n, a)
    integer :: n, i
    real :: a(n)
    !$omp target parallel do
    do i = 1, n
      a(i) = max(a(i), 0.0)
    end do
  end subroutine

  subroutine concurrent(n, a, b)
    integer :: n, i
    real(8) :: a(n), b(n)
    do concurrent (i = 1:n)
      a(i) = b(i) * b(i) - a(i)
    end do
  end subroutine
end module
