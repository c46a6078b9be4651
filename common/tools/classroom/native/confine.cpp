#include "confine.hpp"

#include <grp.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <fstream>
#include <system_error>
#include <vector>

namespace supervisor {
namespace {

#ifdef __x86_64__
constexpr unsigned architecture = AUDIT_ARCH_X86_64;
#else
constexpr unsigned architecture = AUDIT_ARCH_AARCH64;
#endif

void must(int status, const char* what) {
  if (status != 0) throw std::system_error(errno, std::generic_category(), what);
}

void set_limit(decltype(RLIMIT_CORE) resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  must(setrlimit(resource, &limit), "cannot set a limit");
}

// An older kernel would count the instructor's own processes against the limit.
bool counts_each_namespace_apart() {
  utsname system{};
  uname(&system);
  return strverscmp(system.release, "5.14") >= 0;
}

sock_filter load(unsigned offset) { return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset); }

// What is refused looks as if the kernel lacked it, which libraries are ready for.
void filter_system_calls() {
  constexpr sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  constexpr sock_filter refuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS);
  constexpr unsigned first_x32_call = 0x40000000;
  std::vector<sock_filter> code = {
      load(offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, architecture, 1, 0),
      refuse,
      load(offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_x32_call, 0, 1),
      refuse,
  };
  for (const unsigned call :
       {SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_unshare, SYS_clone3,
        SYS_io_uring_setup, SYS_bpf, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_memfd_create,
        SYS_shmget, SYS_msgget, SYS_semget}) {
    code.insert(code.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), refuse});
  }
  code.insert(code.end(),
              {
                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 2),
                  load(offsetof(seccomp_data, args)),
                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 4, 3),  // NVIDIA's driver opens one
                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 3),
                  load(offsetof(seccomp_data, args)),
                  BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWUSER, 0, 1),
                  refuse,
                  allow,
              });
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up new privileges");
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "cannot filter system calls");
}

void become(uid_t user) {
  if (user == 0) return;
  must(setgroups(0, nullptr), "cannot leave root's groups");
  must(setgid(user), "cannot change the group");
  must(setuid(user), "cannot change the user");
}

}  // namespace

void confine(uid_t user) {
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // if memory runs out, this goes first
  become(user);
  // Beyond what the supervisor allows, so that it can name the limit that was broken.
  if (user != 0 || counts_each_namespace_apart()) set_limit(RLIMIT_NPROC, rlim_t{2} * most_threads);
  set_limit(RLIMIT_FSIZE, most_file_bytes);
  set_limit(RLIMIT_NOFILE, 256);
  set_limit(RLIMIT_CORE, 0);
  filter_system_calls();
}

}  // namespace supervisor
