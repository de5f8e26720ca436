// Conditions as jumps.

#include "sim/enforce/compile/Compilation.h"

namespace walkerscope::enforce {

void ConditionCompiler::jumpIf(const Expression& condition, bool outcome, Label target)
{
    CodeBuilder& builder = m_shared.builder;
    if (condition.op == Operator::Not)
        return jumpIf(condition.operand(), !outcome, target);
    if (const auto literal = literalOf(condition)) {
        if (literal->toBool() == outcome)
            builder.emitJump({Op::Jump}, target);
        return;
    }
    if (condition.kind == Expression::Binary && (isEquality(condition.op) || isOrdering(condition.op))) {
        const Operand left = m_shared.expressions.compile(condition.left(), {.borrows = !hasEffect(condition.right())});
        return compare(condition.op, m_shared.expressions.preserve(left, condition.right()), condition.right(), outcome,
                       target);
    }
    if (!isLogical(condition.op))
        return jumpOnValue(condition, outcome, target);
    if (m_ifUnknown || hasEffect(condition.right()))
        return shortCircuit(condition, outcome, target);
    if (hasEffect(condition.left()))
        return jumpOnValue(condition, outcome, target);

    // `unknown && false` is false. The jumps cannot say that, so on an unknown the whole condition is evaluated again.
    const Label again = builder.newLabel();
    const Label next = builder.newLabel();
    m_ifUnknown = again;
    shortCircuit(condition, outcome, target);
    m_ifUnknown.reset();
    builder.bind(next);
    builder.defer([=, this, &condition] {
        m_shared.builder.bind(again);
        jumpOnValue(condition, outcome, target);
        m_shared.builder.emitJump({Op::Jump}, next);
    });
}

void ConditionCompiler::shortCircuit(const Expression& condition, bool outcome, Label target)
{
    const bool decisive = condition.op == Operator::Or;
    const Label next = m_shared.builder.newLabel();
    jumpIf(condition.left(), decisive, decisive == outcome ? target : next);
    jumpIf(condition.right(), outcome, target);
    m_shared.builder.bind(next);
}

void ConditionCompiler::jumpOnValue(const Expression& condition, bool outcome, Label target)
{
    test(m_shared.expressions.compile(condition, {.borrows = true}), outcome, target);
}

void ConditionCompiler::test(Operand value, bool outcome, Label target)
{
    CodeBuilder& builder = m_shared.builder;
    if (builder.needsClearing() && !value.type->isNumber()) {
        const Register truth = builder.allocate();
        builder.emit({Op::Truth, truth, value.index});
        value.index = truth;
    }
    builder.clearTemporaries();
    builder.emitJump({Op::Test, value.index, 0, outcome}, target, {}, m_ifUnknown);
}

void ConditionCompiler::jumpIfEqual(Operand value, const Expression& other, Label target)
{
    compare(Operator::Equal, value, other, true, target);
}

void ConditionCompiler::compare(Operator op, Operand left, const Expression& other, bool outcome, Label target)
{
    CodeBuilder& builder = m_shared.builder;
    if (op == Operator::NotEqual)
        return compare(Operator::Equal, left, other, !outcome, target);
    if (op == Operator::Equal && other.kind == Expression::Null && left.type->kind == Type::Reference)
        return test(left, !outcome, target);
    const bool isGreater = op == Operator::Greater || op == Operator::GreaterEqual;
    const auto literal = literalOf(other);
    if (literal && literal->isInt() && left.type->kind == Type::Int) {
        Instruction instruction{
            .op = Op::TestEqualConstant, .a = left.index, .c = outcome != isGreater, .number = {0, literal->asInt()}};
        Detail detail{Operator::Equal};
        if (op == Operator::Less || op == Operator::GreaterEqual)
            std::tie(instruction.op, detail.operation) = std::pair(Op::TestLessConstant, Operator::Less);
        else if (op != Operator::Equal)
            std::tie(instruction.op, detail.operation) = std::pair(Op::TestLessEqualConstant, Operator::LessEqual);
        builder.clearTemporaries();
        return builder.emitJump(instruction, target, detail, m_ifUnknown);
    }

    const Type& real = m_shared.plain(Type::Float);
    const bool isFloatLiteral = literal && literal->isInt() && left.type->kind == Type::Float;
    Operand right = isFloatLiteral ? m_shared.expressions.compileAs(other, real)
                                   : m_shared.expressions.compile(other, {.borrows = true});
    const bool areNumbers = left.type->isNumber() && right.type->isNumber();
    if (!areNumbers && (builder.needsClearing() || op != Operator::Equal)) {
        const Register result = builder.allocate();
        builder.emit({Op::Operate, result, left.index, right.index}, {op});
        return test({result, &m_shared.plain(Type::Bool)}, outcome, target);
    }
    const bool isFloat = areNumbers && (left.type->kind == Type::Float || right.type->kind == Type::Float);
    if (isFloat) {
        left = m_shared.expressions.convert(left, real);
        right = m_shared.expressions.convert(right, real);
    }
    if (isGreater)
        std::swap(left, right);
    Instruction instruction{Op::TestEqual, left.index, right.index, outcome};
    Detail detail{Operator::Equal};
    if (op == Operator::Less || op == Operator::Greater)
        std::tie(instruction.op, detail.operation) =
            std::pair(isFloat ? Op::TestLessFloat : Op::TestLess, Operator::Less);
    else if (op != Operator::Equal)
        std::tie(instruction.op, detail.operation) =
            std::pair(isFloat ? Op::TestLessEqualFloat : Op::TestLessEqual, Operator::LessEqual);
    builder.clearTemporaries();
    builder.emitJump(instruction, target, detail, m_ifUnknown);
}

} // namespace walkerscope::enforce
