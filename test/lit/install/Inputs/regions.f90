! What flang 19 can compile.
subroutine axpy(n, a, x, y)
  integer :: n, i
  real(8) :: a, x(n), y(n)
  !$omp target parallel do
  do i = 1, n
    y(i) = y(i) + a * x(i)
  end do
end subroutine

subroutine smooth(n, u, v)
  integer :: n, i, j
  real(8) :: u(n, n), v(n, n)
  !$omp target parallel do collapse(2)
  do j = 2, n - 1
    do i = 2, n - 1
      v(i, j) = (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)) / sqrt(u(i, j))
    end do
  end do
end subroutine

program serial
  real(8) :: x(9)
  x = 1
  !$omp target map(x)
  x(1) = 1 / x(2)
  !$omp end target
  call axpy(9, 2d0, x, x)
end program
