// What the compiler and the runtime have agreed about host code. The compiler points each call of a
// function NAME that is listed here at cpu_device_NAME, which checks the call and then makes it.
#pragma once

#include <string_view>

namespace cpu_device {

// Those that read, write or free the caller's memory. The mangled names are operator delete; write,
// read, sputn and sgetn of the streams; and append, assign and a constructor of std::string.
constexpr std::string_view memory_functions =
    "memcpy memmove memset memcmp bcmp memchr fwrite fwrite_unlocked fread fread_unlocked write "
    "read pwrite pwrite64 pread pread64 send recv eventfd_write eventfd_read free realloc munmap "
    "_ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZNSo5writeEPKcl _ZNSi4readEPcl "
    "_ZNSt15basic_streambufIcSt11char_traitsIcEE5sputnEPKcl "
    "_ZNSt15basic_streambufIcSt11char_traitsIcEE5sgetnEPcl "
    "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKcm "
    "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6assignEPKcm "
    "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1EPKcmRKS3_";

// Those by which threads start, wake and wait for each other.
constexpr std::string_view thread_functions =
    "pthread_create pthread_join pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock "
    "pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock pthread_cond_signal "
    "pthread_cond_broadcast pthread_cond_wait pthread_cond_timedwait pthread_cond_clockwait "
    "pthread_barrier_wait sem_post sem_wait sem_trywait sem_timedwait poll select epoll_wait "
    "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE "
    "_ZNSt6thread4joinEv _ZNSt18condition_variable10notify_oneEv "
    "_ZNSt18condition_variable10notify_allEv "
    "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE";

// What host code does with the status of a call. The compiler inserts status_hook(status, use).
enum class StatusUse { discarded, stored, read, returned };
constexpr std::string_view status_hook = "cpu_device_note_status";

}  // namespace cpu_device
