// Stands for a build of the plugin, and tells that it was chosen.
#include <stdio.h>
#include <stdlib.h>

#ifdef BROKEN
void notInTheHost(void);
void callIt(void) { notInTheHost(); }
#endif

void *occRemarksStart(void) {
  printf("opened %s\n", NAME);
  exit(0);
}
