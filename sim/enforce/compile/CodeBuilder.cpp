#include "sim/enforce/compile/CodeBuilder.h"

#include "sim/enforce/compile/Sequences.h"

namespace walkerscope::enforce {

void CodeBuilder::emit(Instruction instruction, Detail detail)
{
    constexpr std::uint32_t valueBytes = sizeof(ScriptValue);
    // About as many instructions as take the same time as entering and leaving a function.
    constexpr std::size_t stepsOfCall = 4;
    detail.op = detail.runsAs = instruction.op;
    detail.byte = m_byte;
    instruction.bytes = {instruction.a * valueBytes, instruction.b * valueBytes, instruction.c * valueBytes};
    if (instruction.op == Op::Return || instruction.op == Op::ReturnNothing)
        instruction.number.k = static_cast<std::int32_t>(position() + stepsOfCall);
    if (std::exchange(m_beginsStatement, false))
        instruction.op = Op::Statement;
    m_code.details.push_back(detail);
    m_code.instructions.push_back(instruction);
}

void CodeBuilder::emitSlow(Instruction instruction, Detail detail)
{
    emit(instruction, detail);
    runLastAs(Op::Slow);
}

void CodeBuilder::emitConstant(Op op, Register target, ScriptValue value)
{
    emit({.op = op, .a = target, .constant = &m_code.constants.emplace_back(std::move(value))});
}

CodeBuilder::Label CodeBuilder::newLabel()
{
    m_labels.push_back(0);
    return Label{m_labels.size() - 1};
}

void CodeBuilder::bind(Label label)
{
    continueStatement(m_byte);
    m_labels[static_cast<std::size_t>(label)] = position();
}

void CodeBuilder::emitJump(Instruction instruction, Label target, Detail detail, std::optional<Label> ifUnknown)
{
    m_jumps.push_back({position(), target, ifUnknown});
    emit(instruction, detail);
}

void CodeBuilder::defer(std::function<void()> emitCode)
{
    m_deferred.emplace_back([this, emitCode = std::move(emitCode), byte = m_byte, top = m_firstTemporary] {
        m_byte = byte;
        m_top = m_firstTemporary = top;
        emitCode();
    });
}

void CodeBuilder::beginStatement(std::uint32_t byte)
{
    continueStatement(byte);
    m_beginsStatement = true;
}

void CodeBuilder::continueStatement(std::uint32_t byte)
{
    // Each statement needs an instruction of its own.
    if (m_beginsStatement)
        emit({Op::Nothing});
    m_byte = byte;
}

Register CodeBuilder::allocate(std::size_t count)
{
    if (m_top + count > std::numeric_limits<Register>::max())
        throw TooLarge();
    m_code.registerCount = std::max(m_code.registerCount, m_top + count);
    return std::exchange(m_top, static_cast<Register>(m_top + count));
}

Operand CodeBuilder::wrote(Register index, const Type& type)
{
    if (mayHoldObject(type) || type.kind == Type::String || type.kind == Type::Function)
        m_code.endToRelease = std::max<Register>(m_code.endToRelease, index + 1);
    if (mayHoldObject(type) && !type.isVoid() && isTemporary(index))
        m_holdingObjects.insert(index);
    return {index, &type};
}

void CodeBuilder::noteConsumed(Register first, std::size_t count)
{
    m_holdingObjects.erase(m_holdingObjects.lower_bound(first), m_holdingObjects.lower_bound(first + count));
}

void CodeBuilder::clearTemporaries()
{
    if (!m_holdingObjects.empty()) {
        const Register first = *m_holdingObjects.begin();
        emit({Op::Clear, first, static_cast<Register>(*m_holdingObjects.rbegin() - first + 1)});
    } else if (m_mayHaveReleased) {
        emit({Op::Clear});
    }
    forgetTemporaries();
}

void CodeBuilder::forgetTemporaries()
{
    m_holdingObjects.clear();
    m_mayHaveReleased = false;
    m_top = m_firstTemporary;
}

void CodeBuilder::finish()
{
    for (; !m_deferred.empty(); m_deferred.pop_front())
        m_deferred.front()();
    const auto positionOf = [this](Label label) {
        return static_cast<std::int32_t>(m_labels[static_cast<std::size_t>(label)]);
    };
    for (const Jump& jump : m_jumps) {
        m_code.instructions[jump.from].number.offset = positionOf(jump.target) - static_cast<std::int32_t>(jump.from);
        m_code.details[jump.from].ifUnknown = jump.ifUnknown ? positionOf(*jump.ifUnknown) : -1;
    }
    joinSequences(m_code);
}

} // namespace walkerscope::enforce
