#include "sim/enforce/lint/BumpPaths.h"

#include "sim/enforce/names/Attributes.h"

namespace walkerscope::enforce {

namespace {

/// The paths that reach a statement without having bumped.
struct Unbumped {
    bool any = false;
    const Expression* write = nullptr; ///< The first write on one of them.

    void join(const Unbumped& other)
    {
        any = any || other.any;
        write = write ? write : other.write;
    }
};

class PathFollower {
public:
    explicit PathFollower(const BumpPaths& tests) : m_tests(tests) {}

    const Expression* run(const Statement& body)
    {
        m_leaving.join(follow(body, {true}));
        return m_leaving.write;
    }

private:
    void pass(const Expression& expression, Unbumped& paths) const
    {
        forEachExpression(expression, [&](const Expression& part) {
            if (paths.any && m_tests.bumps(part))
                paths = {};
            else if (paths.any && !paths.write && m_tests.writes(part))
                paths.write = &part;
        });
    }

    /// Whether the condition may be asking if anything has changed: by a flag, or by the old value, from before the
    /// write.
    bool mayTestForChange(const Expression& condition, const Expression& write) const
    {
        const Expression* written = changedBy(write);
        const std::uint32_t firstLocal = m_tests.bindings.method().function->body->range.begin;
        const bool namesIt = written && anyExpression(condition, [written](const Expression& part) {
                                 return part.isName(written->text);
                             });
        return anyExpression(condition, [&](const Expression& part) {
            const Variable* local = m_tests.bindings.localOf(part);
            return local && local->range.begin > firstLocal && local->range.begin < write.range.begin &&
                   (namesIt || local->type->name == "bool");
        });
    }

    Unbumped follow(const Statement& statement, Unbumped paths)
    {
        for (const Variable* variable : statement.variables) {
            if (variable->value)
                pass(*variable->value, paths);
        }
        if (statement.expression)
            pass(*statement.expression, paths);
        if (statement.kind == Statement::Return || statement.kind == Statement::Break ||
            statement.kind == Statement::Continue) {
            (statement.kind == Statement::Return ? m_leaving : m_breaking).join(paths);
            return {};
        }
        if (statement.kind == Statement::Block) {
            for (const Statement* inner : statement.statements)
                paths = follow(*inner, paths);
            return paths;
        }
        if (statement.statements.empty())
            return paths;
        // A conditional bump or return that follows the write is taken to know when a bump is needed.
        if (paths.write && !anyExpression(statement, m_tests.writes)) {
            if (anyExpression(statement, m_tests.bumps))
                return {};
            if (statement.kind == Statement::If && leaves(statement.thenBranch()) &&
                mayTestForChange(*statement.expression, *paths.write))
                return paths;
        }
        return statement.kind == Statement::If ? branch(statement, paths) : loopOrSwitch(statement, paths);
    }

    static bool leaves(const Statement& statement)
    {
        return statement.kind == Statement::Return ||
               (statement.kind == Statement::Block && !statement.statements.empty() &&
                leaves(*statement.statements.back()));
    }

    Unbumped branch(const Statement& statement, Unbumped paths)
    {
        Unbumped after = follow(statement.thenBranch(), paths);
        after.join(statement.elseBranch() ? follow(*statement.elseBranch(), paths) : paths);
        return after;
    }

    Unbumped loopOrSwitch(const Statement& statement, Unbumped entering)
    {
        const Unbumped outer = std::exchange(m_breaking, {});
        Unbumped paths = entering;
        bool hasDefault = false;
        for (const Statement* inner : statement.statements) {
            if (inner->kind == Statement::Case)
                paths.join(entering);
            hasDefault = hasDefault || (inner->kind == Statement::Case && !inner->expression);
            paths = follow(*inner, paths);
        }
        paths.join(std::exchange(m_breaking, outer));
        paths.join(hasDefault ? Unbumped() : entering);
        return paths;
    }

    const BumpPaths& m_tests;
    Unbumped m_leaving;
    Unbumped m_breaking;
};

} // namespace

const Expression* BumpPaths::unbumpedWrite() const
{
    const Statement* statements = bindings.method().function->body;
    return statements ? PathFollower(*this).run(*statements) : nullptr;
}

} // namespace walkerscope::enforce
