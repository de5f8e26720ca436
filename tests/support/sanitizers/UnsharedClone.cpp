// Linked in under TSan. QProcess starts a child that shares our memory until its exec. TSan takes that for a fork, and
// would stop watching this process, or end it at its next thread.

#include <dlfcn.h>
#include <sched.h>

#include <cstdarg>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...)
{
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    const auto next = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_NEXT, "clone"));
    return next(run, stack, flags & ~CLONE_VM, argument, processDescriptor, nullptr, nullptr);
}
