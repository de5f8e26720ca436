#include "app/hunt/proof/SameWork.h"

#include "inspector/analysis/questions/Causes.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/ScriptFaultEvents.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>

namespace walkerscope::proof {
namespace {

using analysis::Finding;
using Statement = ScriptNotes::Statement;
using StatementKey = std::pair<std::string, std::uint32_t>;

StatementKey keyOf(const Statement& statement)
{
    return {statement.method, statement.textHash};
}

/// Returns what the event did to the game, like "writes Shop_Till.m_iCoins"; empty for an event with no effect of its
/// own, such as an RPC.
std::string effectOf(const Event& event)
{
    const Values& values = event.values;
    if (event.kind == commonEvents.scriptWrite)
        return "writes " + values.text(commonEvents.scriptWrite["field"]);
    if (event.kind == commonEvents.engineCall)
        return "calls " + values.text(commonEvents.engineCall["call"]);
    if (event.kind == commonEvents.stateSaved && values.flag(commonEvents.stateSaved["bits"]))
        return "saves anything of " + values.text(commonEvents.stateSaved["class"]);
    const bool isGamesOwn = std::ranges::count(generalEventKinds(), event.kind, &EventKind::name) == 0;
    if (isGamesOwn || event.kind == commonEvents.entityDeleted || event.kind == commonEvents.ownerSet)
        return "raises " + event.kind;
    return {};
}

/// Finds which of the scenario's actions led to each event.
class Actions {
public:
    explicit Actions(const Recording& run) : m_run(run) {}

    /// Returns the action that led to the event, like "the call of Shop_Till.AskBuy on ada"; empty if none did.
    const std::string& causeOf(const Event& event)
    {
        const auto [known, isNew] = m_byCause.try_emplace(event.cause.text());
        const std::vector<Event> chain = isNew ? analysis::causesOf(m_run, event).events : std::vector<Event>();
        if (!chain.empty() && chain.front().kind == commonEvents.input) {
            const Event& input = chain.front();
            const std::string subject = input.values.text("method") + input.values.text("class");
            known->second = fmt::format("the {}{} on {}", input.values.text("action"),
                                        subject.empty() ? "" : " of " + subject, input.id.machine);
        }
        return known->second;
    }

private:
    const Recording& m_run;
    std::map<std::string, std::string> m_byCause;
};

/// Returns the effects on the server, each as a pair: the action that caused it, and the effect with its entity.
std::set<std::pair<std::string, std::string>> effectsOnServer(const Recording& run)
{
    std::set<std::pair<std::string, std::string>> effects;
    Actions actions(run);
    const auto take = [&](const Event& event) {
        const std::string effect = event.kind == commonEvents.stateSaved ? "" : effectOf(event);
        if (!effect.empty() && !actions.causeOf(event).empty())
            effects.emplace(actions.causeOf(event),
                            event.entity == noEntity ? effect : effect + " for " + run.entityName(event.entity));
        return true;
    };
    if (const auto server = run.server())
        forEachEvent(run, *server, allTicks, Direction::Forward, take);
    return effects;
}

/// Returns the methods that the finding's chain of causes passes through.
std::set<std::string> methodsBehind(const Finding& finding, const std::vector<Event>& chain,
                                    const std::vector<Statement>& statements)
{
    std::set<std::string> methods;
    for (const Statement& statement : statements) {
        const auto isIn = [&statement](const Event& event) {
            const std::string method = event.values.text("method");
            const bool isCalled = event.kind != commonEvents.rpcDropped && event.kind != commonEvents.timerSet &&
                                  (statement.method == method || statement.method.ends_with('.' + method));
            const bool isOnStack =
                statement.failed && event.values.text("stack").find(statement.method) != std::string::npos;
            return isCalled || isOnStack ||
                   (event.values.integer("line") == statement.line && event.values.text("file") == statement.file &&
                    !event.values.find("method"));
        };
        const bool isStreaming = finding.check == "save-load" && (statement.method == finding.subject + ".RplSave" ||
                                                                  statement.method == finding.subject + ".RplLoad");
        const auto sends = [&statement](const Event& event) {
            return (event.kind == commonEvents.rpcSent || event.kind == commonEvents.rpcDropped ||
                    event.kind == commonEvents.timerSet) &&
                   event.values.integer("line") == statement.line && event.values.text("file") == statement.file;
        };
        if (isStreaming || std::ranges::any_of(chain, isIn) || std::ranges::any_of(chain, sends))
            methods.insert(statement.method);
    }
    return methods;
}

/// Returns whether the new statement can be the old one after an edit, or after a move to another method.
bool couldReplace(const Statement& now, const Statement& before)
{
    const bool sharesAName = std::ranges::find_first_of(now.nameHashes, before.nameHashes) != now.nameHashes.end();
    const auto isCondition = [](const Statement& statement) { return statement.role == Statement::Role::Condition; };
    return now.textHash == before.textHash ||
           (sharesAName && isCondition(now) == isCondition(before) &&
            (now.role == Statement::Role::Effect || before.role != Statement::Role::Effect));
}

/// Returns whether the statement only sends one of the chain's RPCs, or calls its handler with the same values.
bool onlyDelivers(const Statement& statement, const std::vector<Event>& chain, const std::vector<Statement>& statements)
{
    return std::ranges::any_of(statements, [&](const Statement& sender) {
        const auto isSentThere = [&sender](const Event& event) {
            return event.kind == commonEvents.rpcSent && event.values.integer("line") == sender.line &&
                   event.values.text("file") == sender.file;
        };
        const auto isInSender = [&sender](std::uint32_t name) {
            return std::ranges::count(sender.nameHashes, name) > 0;
        };
        return sender.method == statement.method && std::ranges::any_of(chain, isSentThere) &&
               std::ranges::all_of(statement.nameHashes, isInSender);
    });
}

} // namespace

void WorkDone::add(const Recording& run, const std::vector<Statement>& statements)
{
    if (m_runs++ == 0)
        m_onServer = effectsOnServer(run);
    for (const MachineId machine : run.machineOrder()) {
        forEachEvent(run, machine, allTicks, Direction::Forward, [this](const Event& event) {
            m_anywhere.insert(effectOf(event));
            if (event.kind == commonEvents.copyAgrees)
                m_agreed.insert(event.values.text(commonEvents.copyAgrees["field"]));
            return true;
        });
    }
    std::map<StatementKey, std::vector<Statement>> own;
    for (const Statement& statement : statements)
        own[keyOf(statement)].push_back(statement);
    for (auto& [key, same] : own) {
        if (same.size() > m_statements[key].size())
            m_statements[key] = std::move(same);
    }
}

std::string WorkDone::missingOnServer(const Recording& clip) const
{
    for (const auto& entry : effectsOnServer(clip)) {
        if (!m_onServer.contains(entry))
            return fmt::format("after {}, the server no longer {}", entry.first, entry.second);
    }
    return {};
}

std::string WorkDone::missingStatement(const Finding& finding, const Recording& clip,
                                       const std::vector<Event>& chain) const
{
    const std::vector<Statement>& before = clip.header().scripts.statements;
    if (before.empty() && finding.check == "script-error")
        return "the bundle does not list the statements that ran, so a fix and an early return look the same; make the "
               "bundle again";

    // The new statements that match no old statement have been added or edited.
    auto unmatched = m_statements;
    std::vector<const Statement*> lost;
    const std::set<std::string> methods = methodsBehind(finding, chain, before);
    for (const Statement& statement : before) {
        if (std::vector<Statement>& matches = unmatched[keyOf(statement)]; !matches.empty())
            matches.pop_back();
        else if (methods.contains(statement.method) && (statement.role == Statement::Role::Effect || statement.failed))
            lost.push_back(&statement);
    }
    // A property may take the place of the broadcast that has carried the value.
    if (finding.check == "clients-differ" && m_agreed.contains(finding.subject))
        std::erase_if(lost, [&](const Statement* statement) { return onlyDelivers(*statement, chain, before); });
    std::erase_if(lost, [&unmatched](const Statement* statement) {
        const auto edited = std::ranges::find_if(unmatched, [statement](const auto& entry) {
            return !entry.second.empty() && couldReplace(entry.second.back(), *statement);
        });
        if (edited != unmatched.end())
            edited->second.pop_back();
        return edited != unmatched.end();
    });
    // Removing a write that nothing reads, or a read of what nothing writes, is a fix.
    const auto isInSameMethod = [&lost](const Statement* statement) {
        return statement->method == lost.front()->method;
    };
    const bool isSurplus = finding.check == "save-load" && std::ranges::all_of(lost, isInSameMethod);
    if (lost.empty() || isSurplus)
        return {};
    return fmt::format("the statement that was at {}:{}, in {}, no longer runs on any machine", lost.front()->file,
                       lost.front()->line, lost.front()->method);
}

std::string WorkDone::whatIsMissing(const Finding& finding, const Recording& clip) const
{
    const auto last = clip.event(finding.event);
    const std::vector<Event> chain = last ? analysis::causesOf(clip, *last).events : std::vector<Event>();
    if (std::string reason = missingStatement(finding, clip, chain); !reason.empty())
        return reason;
    for (const Event& event : chain) {
        if (const std::string effect = effectOf(event); !effect.empty() && !m_anywhere.contains(effect))
            return "no machine " + effect + " any longer";
    }
    return missingOnServer(clip);
}

} // namespace walkerscope::proof
