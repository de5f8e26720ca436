#pragma once

// All that differs between systems, beyond what Qt and the standard library hide. Posix.cpp and Windows.cpp each have
// all of it. A call that fails returns false, -1 or noHandle, and lastError() then says why.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace walkerscope::os {

using Handle = std::intptr_t;
inline constexpr Handle noHandle = -1;

std::error_condition lastError();

/// Others may go on writing the file, and may rename or delete it.
Handle openToRead(const std::filesystem::path& path);
/// An empty file, for which isBeingWritten() holds until it is closed. With `isNew`, a link is not followed.
Handle create(const std::filesystem::path& path, bool isNew = false);
/// Like create(), but without a name, so that it vanishes with the process however that ends. Not every system has it.
Handle createNameless(const std::filesystem::path& folder);
bool giveName(Handle nameless, const std::filesystem::path& path);
Handle copyOfStandardOutput();

std::int64_t sizeOf(Handle file);
/// The count of bytes, which is 0 at the end. Without an offset it reads on, as from a pipe.
std::int64_t read(Handle file, std::span<char> bytes, std::optional<std::uint64_t> offset = {});
std::int64_t write(Handle file, std::string_view bytes);
bool flushToDisk(Handle file);
bool close(Handle file);

/// In both, whoever has the old file open keeps what they had.
bool remove(const std::filesystem::path& path);
bool replace(const std::filesystem::path& from, const std::filesystem::path& to);
bool isBeingWritten(const std::filesystem::path& path);
/// Or a pipe: what is written to, but never replaced.
bool isDevice(const std::filesystem::path& path);
/// Of a file, or of the folder for a new one.
bool mayWrite(const std::filesystem::path& path);

/// How the names of unfinished files begin: .walkerscope-PROCESS-ANYTHING.part.
inline constexpr std::string_view partPrefix = ".walkerscope-";
int processId();
bool hasEnded(int processId);

/// For main() to call first. Makes standard output carry bytes as they are, and a failed write an error and no signal.
/// Returns the arguments as UTF-8, with wildcards expanded where no shell has done so.
std::vector<std::string> startProgram(int argc, char** argv);
/// Whether stderr is a terminal that takes escape sequences.
bool isOnTerminal();
bool isOutputOnTerminal();
/// For Ctrl+C, and the system's other ways to ask a program to end.
void onInterrupt(void (*handler)(int));

/// What differs in our messages, and in what the window asks of the system.
struct Habits {
    bool hasDisplayVariable;
    const char* howToGetOpenGl;
    const char* howToGetFfmpeg;
};
const Habits& habits();

} // namespace walkerscope::os
