/* A library whose constructor starts a thread and waits for it. */
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static sem_t is_up;

static void* announce(void* unused) {
  usleep(1);
  sem_post(&is_up);
  return unused;
}

__attribute__((constructor)) static void start_helper(void) {
  pthread_t helper;
  sem_init(&is_up, 0, 0);
  pthread_create(&helper, NULL, announce, NULL);
  sem_wait(&is_up);
  pthread_join(helper, NULL);
}
