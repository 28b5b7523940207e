module euler
contains
  subroutine flux(n, a, b)
    integer :: n, i
    real(8) :: a(n), b(n)
    !$acc parallel loop
    do i = 1, n
      a(i) = a(i) * b(i) + 1
    end do
  end subroutine
end module

program solver
  use euler
  real(8) :: a(100), b(100)
  !$acc parallel loop
  do i = 1, 100
    a(i) = i
  end do
  call flux(100, a, b)
end program
