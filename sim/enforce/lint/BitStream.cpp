#include "sim/enforce/lint/BitStream.h"

#include "protocol/base/Text.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

class BitStepReader {
public:
    explicit BitStepReader(const Bindings& bindings) : m_bindings(bindings), m_function(*bindings.method().function) {}

    void add(const Statement& statement, std::vector<BitStep>& steps) const
    {
        for (const Variable* variable : statement.variables) {
            if (variable->value)
                add(*variable->value, steps);
        }
        if (statement.expression)
            add(*statement.expression, steps);
        std::vector<BitStep> inner;
        for (const Statement* part : statement.statements) {
            if (statement.kind == Statement::If && part != statement.statements.front() && !inner.empty())
                inner.push_back({BitStep::Unsure});
            add(*part, statement.kind == Statement::Block ? steps : inner);
        }
        const bool fails = statement.expression && statement.expression->isFalse();
        const bool leaves = statement.kind == Statement::Return
                                ? !fails && &statement != m_function.body->statements.back()
                                : statement.kind == Statement::Break || statement.kind == Statement::Continue;
        const bool doesSomething =
            std::ranges::any_of(inner, [](const BitStep& step) { return step.kind != BitStep::Unsure; });
        if (doesSomething && statement.kind != Statement::Switch)
            steps.push_back({.kind = statement.isLoop() ? BitStep::Loop : BitStep::Branch, .steps = std::move(inner)});
        else if (leaves || (!inner.empty() && (doesSomething || mayEnd(statement))))
            steps.push_back({BitStep::Unsure});
    }

private:
    bool isStream(const Expression& expression) const
    {
        return m_bindings.localOf(expression) == m_function.parameters[0];
    }

    /// A break or a continue goes no further than its loop or switch.
    bool mayEnd(const Statement& statement) const
    {
        const auto returns = [](const auto& self, const Statement& any) -> bool {
            return (any.kind == Statement::Return && !(any.expression && any.expression->isFalse())) ||
                   std::ranges::any_of(any.statements, [&](const Statement* part) { return self(self, *part); });
        };
        return statement.kind == Statement::If || returns(returns, statement) ||
               anyExpression(statement, [this](const Expression& part) { return isStream(part); });
    }

    void add(const Expression& expression, std::vector<BitStep>& steps) const
    {
        const bool isCall = expression.kind == Expression::Call;
        if (isCall && expression.receiver() && isStream(*expression.receiver())) {
            if (expression.calledName() != "Tell")
                steps.push_back(valueOf(expression));
        } else if (isCall && expression.receiver() && expression.receiver()->isName("super") &&
                   expression.calledName() == m_function.name) {
            steps.push_back({BitStep::Inherited, &expression});
        } else if (isStream(expression)) {
            steps.push_back({BitStep::Unsure});
        } else {
            for (const Expression* part : expression.parts)
                add(*part, steps);
        }
    }

    static BitStep valueOf(const Expression& call)
    {
        const std::string_view name = call.calledName();
        if (!name.starts_with("Write") && !name.starts_with("Read"))
            return {BitStep::Unsure};
        const std::string coding(name.substr(name.starts_with("Write") ? 5 : 4));
        const auto literal = [&call](std::size_t index) {
            return index < call.arguments().size() && call.arguments()[index]->kind == Expression::Integer
                       ? std::optional<int>(static_cast<std::uint16_t>(call.arguments()[index]->integer))
                       : std::nullopt;
        };
        if (coding.empty())
            return {BitStep::Value, &call, "", literal(1)};
        for (const auto& [plain, bits] : {std::pair("Bool", 1), {"Float", 32}, {"Vector", 96}}) {
            if (coding == plain)
                return {BitStep::Value, &call, "", bits};
        }
        return {BitStep::Value, &call, coding};
    }

    const Bindings& m_bindings;
    const Function& m_function;
};

} // namespace

std::vector<BitStep> bitStepsOf(const Bindings& bindings)
{
    const Function& function = *bindings.method().function;
    std::vector<BitStep> steps;
    if (function.body && !function.parameters.empty())
        BitStepReader(bindings).add(*function.body, steps);
    return steps;
}

} // namespace walkerscope::enforce
