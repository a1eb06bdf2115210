/* The little that the pool needs of threads, on Windows and elsewhere. */
#pragma once

#include <stdbool.h>

/* Far above the deepest call, and above musl's default. */
enum { THREAD_STACK_BYTES = 256 * 1024 };

#ifdef _WIN32

#include <windows.h>

typedef HANDLE thread;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define THREAD_FUNCTION(name, argument) DWORD WINAPI name(void *argument)

static inline bool thread_start(thread *started, LPTHREAD_START_ROUTINE function, void *argument) {
  *started = CreateThread(NULL, THREAD_STACK_BYTES, function, argument, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  return *started != NULL;
}

static inline void thread_join(thread ended) {
  WaitForSingleObject(ended, INFINITE);
  CloseHandle(ended);
}

static inline void mutex_init(mutex *lock) { InitializeSRWLock(lock); }
static inline void mutex_lock(mutex *lock) { AcquireSRWLockExclusive(lock); }
static inline void mutex_unlock(mutex *lock) { ReleaseSRWLockExclusive(lock); }
static inline void condition_init(condition *event) { InitializeConditionVariable(event); }
static inline void condition_wake_one(condition *event) { WakeConditionVariable(event); }
static inline void condition_wake_all(condition *event) { WakeAllConditionVariable(event); }

/* False if the time ran out. */
static inline bool condition_wait(condition *event, mutex *lock, unsigned ms) {
  return SleepConditionVariableSRW(event, lock, ms, 0);
}

#else

#include <pthread.h>
#include <time.h>

typedef pthread_t thread;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define THREAD_FUNCTION(name, argument) void *name(void *argument)

static inline bool thread_start(thread *started, void *(*function)(void *), void *argument) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  bool runs = pthread_create(started, &attributes, function, argument) == 0;
  pthread_attr_destroy(&attributes);
  return runs;
}

static inline void thread_join(thread ended) { pthread_join(ended, NULL); }

static inline void mutex_init(mutex *lock) { pthread_mutex_init(lock, NULL); }
static inline void mutex_lock(mutex *lock) { pthread_mutex_lock(lock); }
static inline void mutex_unlock(mutex *lock) { pthread_mutex_unlock(lock); }
static inline void condition_init(condition *event) { pthread_cond_init(event, NULL); }
static inline void condition_wake_one(condition *event) { pthread_cond_signal(event); }
static inline void condition_wake_all(condition *event) { pthread_cond_broadcast(event); }

/* False if the time ran out. A change of the system's clock only moves that moment. */
static inline bool condition_wait(condition *event, mutex *lock, unsigned ms) {
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  long nanoseconds = end.tv_nsec + (long)(ms % 1000) * 1000000;
  end.tv_sec += ms / 1000 + nanoseconds / 1000000000;
  end.tv_nsec = nanoseconds % 1000000000;
  return pthread_cond_timedwait(event, lock, &end) == 0;
}

#endif
