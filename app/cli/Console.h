#pragma once

// The terminal and signals. Results go to stdout; messages and progress go to stderr.

#include "recordings/store/Files.h"
#include "recordings/store/Progress.h"

#include <string>

namespace walkerscope {

// All of these show control characters as text, since names come from logs and from the network.

/// Writes to stdout. Throws Error if the write fails.
void printResult(std::string_view text);
/// Returns a sink on stdout for rows that a program may read. They go unchanged into a pipe or a file.
std::unique_ptr<Sink> dataOutput();
/// Writes lines to stderr, such as an excerpt under a message.
void printExcerpt(std::string_view text);
/// Writes one line to stderr, prefixed with "walkerscope: ".
void printMessage(std::string_view message);

/// From now on, Ctrl+C and SIGTERM only set interrupted(). A second signal ends the program.
void catchInterrupts();
bool interrupted();

/// A line on stderr that shows how far some work has come, if stderr is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::string label) : m_label(std::move(label)) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(double share, const std::string& detail = {});
    /// Returns a Progress that updates this line, and throws Cancelled once interrupted() is set.
    Progress progress();

private:
    std::string m_label;
    std::string m_shown;
};

} // namespace walkerscope
