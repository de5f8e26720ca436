#include "app/cli/Console.h"

#include "protocol/base/Text.h"
#include "recordings/system/System.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace walkerscope {
namespace {

std::atomic<bool> interruptSeen;

void onInterrupt(int number)
{
    interruptSeen = true;
    std::signal(number, SIG_DFL);
}

bool onTerminal()
{
    static const bool terminal = os::isOnTerminal();
    return terminal;
}

void replaceLine(const std::string& text)
{
    std::fputs(("\r\033[K" + text).c_str(), stderr);
}

class TerminalSink : public Sink {
public:
    void append(ByteView bytes) override { printResult(bytes); }
    void close() override {}
};

} // namespace

std::unique_ptr<Sink> dataOutput()
{
    return os::isOutputOnTerminal() ? std::make_unique<TerminalSink>() : standardOutput();
}

void printExcerpt(std::string_view text)
{
    std::fputs(withVisibleControls(text).c_str(), stderr);
}

void printResult(std::string_view text)
{
    const std::string shown = withVisibleControls(text);
    if (std::fwrite(shown.data(), 1, shown.size(), stdout) != shown.size() || std::fflush(stdout) != 0)
        throw Error("cannot write standard output: " + std::generic_category().message(errno));
}

void printMessage(std::string_view message)
{
    std::string line(message);
    std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
    if (onTerminal())
        replaceLine("");
    printExcerpt("walkerscope: " + line + '\n');
}

void catchInterrupts()
{
    os::onInterrupt(onInterrupt);
}

bool interrupted()
{
    return interruptSeen;
}

ProgressLine::~ProgressLine()
{
    if (!m_shown.empty())
        replaceLine("");
}

void ProgressLine::show(double share, const std::string& detail)
{
    if (!onTerminal())
        return;
    const std::string text = fmt::format("{} {:.0f} % {}", m_label, share * 100, detail);
    if (text != m_shown)
        replaceLine(m_shown = text);
}

Progress ProgressLine::progress()
{
    return Progress([this](double share) {
        if (interrupted())
            throw Cancelled();
        show(share);
    });
}

} // namespace walkerscope
