#include "sim/enforce/lint/BitStream.h"

#include "protocol/base/Text.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

class BitStepReader {
public:
    explicit BitStepReader(const Body& body) : m_body(body), m_function(*body.method().function) {}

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
        const bool fails = statement.expression && statement.expression->kind == Expression::Bool &&
                           statement.expression->text == "false";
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
    bool isStream(const Expression& expression) const { return m_body.localOf(expression) == m_function.parameters[0]; }

    /// A break or a continue goes no further than its loop or switch.
    bool mayEnd(const Statement& statement) const
    {
        const auto returns = [](const auto& self, const Statement& any) -> bool {
            return (any.kind == Statement::Return && !(any.expression && any.expression->text == "false")) ||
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
        const auto literal = [&call](std::size_t place) {
            return place < call.arguments().size() && call.arguments()[place]->kind == Expression::Integer
                       ? parseNumber<std::uint16_t>(call.arguments()[place]->text)
                       : std::nullopt;
        };
        if (coding.empty())
            return {BitStep::Value, &call, "", literal(1)};
        if (coding == "Bool" || coding == "Float" || coding == "Vector")
            return {BitStep::Value, &call, "", coding == "Bool" ? 1 : coding == "Float" ? 32 : 96};
        return {BitStep::Value, &call, coding};
    }

    const Body& m_body;
    const Function& m_function;
};

} // namespace

std::vector<BitStep> bitStepsOf(const Body& body)
{
    const Function& function = *body.method().function;
    std::vector<BitStep> steps;
    if (function.body && !function.parameters.empty())
        BitStepReader(body).add(*function.body, steps);
    return steps;
}

} // namespace walkerscope::enforce
