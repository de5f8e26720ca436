#include "app/hunt/mod/Obstacles.h"

#include "protocol/base/Text.h"
#include "sim/enforce/flow/Walks.h"
#include "sim/scripted/record/RanStatements.h"

#include <ranges>

namespace walkerscope::hunting {

namespace {

using enforce::Expression;
using enforce::Routine;
using enforce::Statement;

constexpr std::size_t nearbyRoutines = 6;

class ObstacleFinder {
public:
    explicit ObstacleFinder(const Trial& trial) : m_trial(trial) {}

    bool hasRun(const Routine& routine) const
    {
        return m_trial.reached.contains(Goal{&routine, routine.method.function->range.begin}.address());
    }

    /// Adds what has kept the routine from getting to that byte.
    void addBefore(const Routine& routine, std::uint32_t byte)
    {
        const Statement* statement = lastRunBefore(routine, routine.body(), byte);
        if (!statement || std::ranges::count(found, statement, &Obstacle::statement) > 0)
            return;
        Obstacle& obstacle = found.emplace_back(Obstacle{statement, routine.isEntry(enforce::Entry::Frame)});
        constexpr int mostIndirections = 3;
        m_read.clear();
        readOwn(obstacle, routine, *statement, mostIndirections);
        for (const Statement* label : statement->statements) {
            if (label->kind == Statement::Case)
                readOwn(obstacle, routine, *label, 0);
        }
        for (const auto& [site, voider] : m_trial.voided) {
            if (site.script == routine.scope.script && site.byte == statement->range.begin)
                obstacle.voider = voider;
        }
    }

    std::vector<Obstacle> found;

private:
    bool hasRun(const Routine& routine, const Statement& statement) const
    {
        return m_trial.reached.contains(Goal{&routine, statement.range.begin}.address()) ||
               std::ranges::any_of(statement.statements,
                                   [&](const Statement* inner) { return hasRun(routine, *inner); });
    }

    /// The statement that has decided against the byte: a condition around it, or the last one that ran before it.
    const Statement* lastRunBefore(const Routine& routine, const Statement& statement, std::uint32_t byte) const
    {
        const Statement* around = nullptr;
        const Statement* lastRun = nullptr;
        for (const Statement* inner : statement.statements) {
            if (inner->range.begin > byte)
                continue;
            around = inner;
            if (inner->kind == Statement::Case)
                lastRun = nullptr;
            else if (hasRun(routine, *inner))
                lastRun = inner;
        }
        if (around && around == lastRun)
            return lastRunBefore(routine, *around, byte);
        const bool isList = statement.kind == Statement::Block || statement.kind == Statement::Switch;
        if (isList && lastRun)
            return lastRun;
        return statement.kind == Statement::Block ? nullptr : &statement;
    }

    void readOwn(Obstacle& obstacle, const Routine& routine, const Statement& statement, int depth)
    {
        if (statement.expression)
            read(obstacle, routine, *statement.expression, depth);
        for (const enforce::Variable* local : statement.variables) {
            if (local->value)
                read(obstacle, routine, *local->value, depth);
        }
    }

    void read(Obstacle& obstacle, const Routine& routine, const Expression& expression, int depth)
    {
        forEachExpression(expression, [&](const Expression& part) {
            if (!m_read.insert(&part).second)
                return;
            if (part.kind == Expression::Integer || part.kind == Expression::Float)
                obstacle.numbers.insert(part.kind == Expression::Integer ? part.integer : std::ceil(double{part.real}));
            else if (part.kind == Expression::String)
                obstacle.texts.insert(validUtf8(part.stringValue()));
            else
                obstacle.names.insert(part.text);
            for (const enforce::MemberAccess& access : routine.accesses) {
                if (access.expression == &part && !access.isWrite &&
                    std::ranges::count(obstacle.members, access.member.variable) == 0)
                    obstacle.members.push_back(access.member.variable);
            }
            if (depth > 0 && part.kind == Expression::Name)
                readValuesOfLocal(obstacle, routine, routine.body(), part.text, depth - 1);
            for (const enforce::CallEdge& call :
                 depth > 0 ? std::span(routine.calls) : std::span<const enforce::CallEdge>()) {
                const Statement* last = call.expression == &part && hasRun(*call.callee)
                                            ? lastRunBefore(*call.callee, call.callee->body(), UINT32_MAX)
                                            : nullptr;
                if (last)
                    readOwn(obstacle, *call.callee, *last, depth - 1);
            }
        });
    }

    void readValuesOfLocal(Obstacle& obstacle, const Routine& routine, const Statement& statement,
                           std::string_view name, int depth)
    {
        const Expression* own = statement.expression;
        if (std::ranges::count(statement.variables, name, &enforce::Variable::name) > 0)
            readOwn(obstacle, routine, statement, depth);
        else if (own && own->kind == Expression::Assign && own->left().isName(name) && hasRun(routine, statement))
            read(obstacle, routine, own->right(), depth);
        for (const Statement* inner : statement.statements)
            readValuesOfLocal(obstacle, routine, *inner, name, depth);
    }

    const Trial& m_trial;
    std::unordered_set<const Expression*> m_read; ///< For the latest obstacle.
};

/// The routines near the start, and then the frame events that read what those write, with their helpers.
std::vector<const Routine*> codeNear(const sim::survey::ModSurvey& survey, const sim::survey::Start& start)
{
    const auto nearest = std::span(start.code).first(std::min(start.code.size(), nearbyRoutines));
    std::vector<const Routine*> code(nearest.begin(), nearest.end());
    const auto add = [&code](const Routine* routine) {
        const bool isNew = std::ranges::count(code, routine) == 0;
        if (isNew)
            code.push_back(routine);
        return isNew;
    };
    for (const Routine* routine : nearest) {
        for (const enforce::MemberAccess& write :
             routine->accesses | std::views::filter(&enforce::MemberAccess::isWrite)) {
            for (const enforce::MemberAccess* other : survey.graph().accessesOf(*write.member.variable)) {
                if (!other->within->isEntry(enforce::Entry::Frame) || !add(other->within))
                    continue;
                for (const enforce::CallEdge& call : other->within->calls | std::views::filter(enforce::staysOnObject))
                    add(call.callee);
            }
        }
    }
    return code;
}

} // namespace

const char* Goal::address() const
{
    return sim::scripted::RanStatements::addressOf({routine->scope.script, byte});
}

bool Obstacle::mentions(const toml::node& value) const
{
    if (const auto text = value.value_exact<std::string>())
        return texts.contains(*text) || names.contains(*text);
    const double number = value.value_or(0.0);
    return value.is_number() && (numbers.contains(number) || numbers.contains(number - 1));
}

std::vector<Goal> goalsOf(const sim::survey::ModSurvey& survey, const sim::survey::Start& start)
{
    std::vector<Goal> goals;
    if (start.how == sim::survey::Start::Use)
        goals.push_back({start.routine, start.routine->method.function->range.begin});
    const std::vector<const Routine*> code = codeNear(survey, start);
    for (const sim::survey::ModSurvey::Statement& statement : survey.statements()) {
        if (std::ranges::count(code, statement.routine) > 0)
            goals.push_back({statement.routine, statement.site.byte});
    }
    return goals;
}

std::vector<Obstacle> obstaclesOf(const sim::survey::ModSurvey& survey, const sim::survey::Start& start,
                                  std::span<const Goal> missed, const Trial& trial)
{
    ObstacleFinder finder(trial);
    if (start.how == sim::survey::Start::Use && !finder.hasRun(*start.routine)) {
        for (const char* question : {"CanBePerformedScript", "CanBeShownScript"}) {
            for (const enforce::Method& method : survey.program().findClass(start.className)->methods(question)) {
                if (const Routine* routine = survey.graph().find(*method.function); routine && finder.hasRun(*routine))
                    finder.addBefore(*routine, UINT32_MAX);
            }
        }
    }

    std::vector<const Routine*> unentered;
    for (const Goal& goal : missed) {
        if (!finder.hasRun(*goal.routine))
            unentered.push_back(goal.routine);
    }
    const enforce::RoutineSet leading = reaching(unentered, enforce::followsAll, nearbyRoutines);
    for (const Routine* routine : codeNear(survey, start)) {
        if (!finder.hasRun(*routine))
            continue;
        for (const Goal& goal : missed) {
            if (goal.routine == routine)
                finder.addBefore(*routine, goal.byte);
        }
        for (const enforce::CallEdge& call : routine->calls) {
            if (leading.contains(call.callee) && !finder.hasRun(*call.callee))
                finder.addBefore(*routine, call.expression->range.begin);
        }
    }
    return std::move(finder.found);
}

} // namespace walkerscope::hunting
