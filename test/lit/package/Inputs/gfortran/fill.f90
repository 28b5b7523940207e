program fill
  real :: a(1000)
  !$acc parallel loop copyout(a)
  do i = 1, 1000
    a(i) = i
  end do
  print *, sum(a)
end program
