! As planted.cl.
#ifdef MENDED
#define N 2
#else
#define N 32
#endif
#ifndef ADVICE
#define ADVICE
#endif

subroutine mixture(cells, steps, q, f)
  integer :: cells, steps, i, k, s
  real(8) :: q(cells, 3 * N), f(cells), y(2 * N), x
  !$omp target teams distribute parallel do private(y, k, s, x) ADVICE
  do i = 1, cells
    !dir$ unroll
    do k = 1, 2 * N
      y(k) = q(i, k) ! CAUSE mixture
    end do
    x = f(i)
    do s = 1, steps
      !dir$ unroll
      do k = 1, 2 * N
        x = x * x + y(k)
      end do
    end do
    f(i) = x
  end do
end subroutine

subroutine moments(cells, steps, q, f)
  integer :: cells, steps, i, k, s
  real(8) :: q(cells, steps), f(cells, N), m(N), x
  !$omp target teams distribute parallel do private(m, k, s, x)
  do i = 1, cells
    !dir$ unroll
    do k = 1, N
      m(k) = 0
    end do
    do s = 1, steps
      x = q(i, s)
      !dir$ unroll
      do k = 1, N
        m(k) = m(k) * x + k ! CAUSE moments
      end do
    end do
    !dir$ unroll
    do k = 1, N
      f(i, k) = m(k)
    end do
  end do
end subroutine

subroutine arrhenius(cells, t, rate)
  integer :: cells, i
  real(8) :: t(cells), rate(cells), x
  !$omp target teams distribute parallel do private(x)
  do i = 1, cells
    x = t(i)
#ifdef MENDED
    x = x * x
#else
    x = x**rate(i) ! CAUSE arrhenius
#endif
    rate(i) = x
  end do
end subroutine
