#include "inspector/analysis/checks/general/Checks.h"
#include "protocol/base/Text.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::analysis::checks {
namespace {

/// No more callers are added to a message once they are this long, so that a deep stack keeps it readable.
constexpr std::size_t mostCallerBytes = 200;

/// A script exception, as the engine logs it.
struct Exception {
    std::string reason;
    std::string location;  ///< The first line of the stack; empty if there is none.
    std::string callers{}; ///< The next few stack lines, formatted to end a message.

    /// Parses the error. Returns nothing if it is not an exception, such as an error that a script prints itself.
    static std::optional<Exception> in(const Event& error)
    {
        const std::string message = error.values.text(commonEvents.engineError["message"]);
        const std::string lines = error.values.text(commonEvents.engineError["stack"]);
        Exception exception{message};
        bool inStack = false;
        for (const std::string_view line : split(lines, '\n')) {
            if (line.starts_with("Reason:"))
                exception.reason = trimmed(line.substr(std::size("Reason")));
            else if (inStack && exception.location.empty())
                exception.location = line;
            else if (inStack && exception.callers.size() < mostCallerBytes)
                exception.callers.append(", from ").append(line);
            inStack = inStack || line.starts_with("Stack trace");
        }
        const bool isOne = message.find(logKeys::exception) != std::string::npos ||
                           (inStack && error.values.text(commonEvents.engineError["channel"]) == "SCRIPT");
        return isOne ? std::optional(exception) : std::nullopt;
    }

    /// Returns a key that is equal for repeats of this exception, even if a number in the reason differs.
    std::string key() const
    {
        std::string text = reason;
        std::erase_if(text, [](char character) { return character >= '0' && character <= '9'; });
        return text + '\n' + location;
    }
};

class ScriptError : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        countJudged(slice.entity() == noEntity && (evidence().isFromLogs() || evidence().isOfScripts())
                        ? std::popcount(rows)
                        : 0);
    }

    Answer judge(MachineId machine, const Event& error) override
    {
        const auto exception = Exception::in(error);
        if (!exception)
            return Answer::Done;
        const auto [entry, isNew] = m_seen.try_emplace({machine, exception->key()}, Seen{findings().size()});
        Seen& seen = entry->second;
        if (isNew) {
            Finding& made = report(machine, error, "A script failed on {machine}: {0}{1}", exception->reason,
                                   exception->location.empty() ? "" : ", at " + exception->location);
            if (evidence().isOfScripts()) {
                made.message += exception->callers;
                made.subject = exception->location.substr(exception->location.rfind(' ') + 1);
            }
            seen.message = made.message;
        }
        ++seen.count;
        finding(seen.finding).message = seen.message + (seen.count > 1 ? fmt::format(" ({} times).", seen.count) : ".");
        finding(seen.finding).count = seen.count;
        return Answer::Done;
    }

private:
    struct Seen {
        std::size_t finding;
        std::string message;
        std::uint64_t count = 0;
    };

    std::map<std::pair<MachineId, std::string>, Seen> m_seen;
};

} // namespace

CheckInfo scriptError()
{
    const Explanation explanation{
        .title = "A script throws on {machine}",
        .meaning = "An exception ended the script's call, so the rest of its work was not done on this machine.",
        .fix = "Go to the line that the finding names. Check for null where a component or an entity can be missing on "
               "this machine."};
    return {"script-error",
            Severity::Error,
            "A script throws an exception",
            explanation,
            {commonEvents.engineError},
            {{Need::EngineLines, {"the engine's log"}}},
            {},
            makeCheck<ScriptError>};
}

} // namespace walkerscope::analysis::checks
