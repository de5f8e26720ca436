#pragma once

#include "sim/enforce/compile/Code.h"

#include <functional>
#include <set>

namespace walkerscope::enforce {

/// A value in a register, with its static type.
struct Operand {
    Register index = 0;
    const Type* type = nullptr;
};

/// Appends instructions to a Code, and keeps track of its registers, labels and statements.
class CodeBuilder {
public:
    enum class Label : std::size_t {};
    /// Thrown when a function needs more registers than an instruction can name.
    struct TooLarge : std::exception {};

    explicit CodeBuilder(Code& code) : m_code(code) {}

    Code& code() { return m_code; }
    std::size_t position() const { return m_code.instructions.size(); }

    void emit(Instruction instruction, Detail detail = {});
    /// Emits an operation that is to go to SlowPath even where it has a fast form.
    void emitSlow(Instruction instruction, Detail detail = {});
    /// Has the executor try another operation for the last instruction, with the same operands.
    void runLastAs(Op op) { m_code.runAs(position() - 1, op); }
    void emitConstant(Op op, Register target, ScriptValue value);

    Label newLabel();
    void bind(Label label);
    /// If a test meets an unknown, it goes to `ifUnknown`; without one, it needs an answer.
    void emitJump(Instruction instruction, Label target, Detail detail = {}, std::optional<Label> ifUnknown = {});
    /// Has `emitCode` emit rarely used code after the function's end, with the registers as they are now.
    void defer(std::function<void()> emitCode);

    /// The next instruction is the first of the statement at that byte.
    void beginStatement(std::uint32_t byte);
    /// The next instructions belong to the statement at that byte.
    void continueStatement(std::uint32_t byte);

    /// Returns the first of `count` free registers.
    Register allocate(std::size_t count = 1);
    Register top() const { return m_top; }
    void freeFrom(Register first) { m_top = first; }
    /// The registers below top() are variables from now on, and those above it temporaries.
    void keepAsVariables() { m_firstTemporary = m_top; }
    bool isTemporary(Register index) const { return index >= m_firstTemporary; }

    /// Notes that a value of the type was written to the register. Returns the operand.
    Operand wrote(Register index, const Type& type);
    /// Notes that an object may have lost its last reference.
    void noteRelease() { m_mayHaveReleased = true; }
    /// Notes that a call has released these registers.
    void noteConsumed(Register first, std::size_t count);
    bool needsClearing() const { return m_mayHaveReleased || !m_holdingObjects.empty(); }
    /// Frees all temporaries, and emits code that releases the objects in them. Plain values stay where they are.
    void clearTemporaries();
    /// Frees all temporaries without code, after an instruction that never goes on.
    void forgetTemporaries();

    void finish();

private:
    struct Jump {
        std::size_t from;
        Label target;
        std::optional<Label> ifUnknown;
    };

    Code& m_code;
    std::vector<std::size_t> m_labels;
    std::vector<Jump> m_jumps;
    std::deque<std::function<void()>> m_deferred;
    std::uint32_t m_byte = 0;
    bool m_beginsStatement = false;
    Register m_top = 1;
    Register m_firstTemporary = 1;
    std::set<Register> m_holdingObjects; ///< Temporaries.
    bool m_mayHaveReleased = false;
};

} // namespace walkerscope::enforce
