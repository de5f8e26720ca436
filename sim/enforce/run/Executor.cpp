// The loop over instructions, with the usual case of each. Every step returns false if it needs SlowPath.

#include "sim/enforce/run/Executor.h"

#include "sim/enforce/compile/Sequences.h"
#include "sim/enforce/run/Interpreter.h"
#include "sim/enforce/run/SlowPath.h"

namespace walkerscope::enforce {

namespace {

/// Its members are the processor's registers once everything is inlined, so no step may take its address.
class Executor {
public:
    explicit Executor(Interpreter& interpreter)
        : m_interpreter(interpreter), m_entry(&interpreter.stack().top()), m_at(m_entry->instruction),
          m_registers(m_entry->registers)
    {
    }

    /// Null once the call that execute() began has ended.
    const Instruction* instruction() const { return m_at; }
    Op reachStatement() { return enforce::reachStatement(m_interpreter, *sync()); }
    void stepSlowly() { m_at = runSlowly(m_interpreter, *sync()); }

    /// Does the operation or the sequence that has this number.
    template <std::size_t number>
    bool stepByNumber()
    {
        constexpr auto first = static_cast<std::size_t>(Op::FirstSequence);
        if constexpr (number < first)
            return step<static_cast<Op>(number)>();
        else if constexpr (number - first < std::size(sequences))
            return stepSequence<number - first, 0>();
        else
            return false;
    }

private:
    /// A sequence ends early at a statement that the host has yet to be told of.
    template <std::size_t row, std::size_t position>
    bool stepSequence()
    {
        if (!step<sequences[row].ops[position]>()) [[unlikely]]
            return false;
        if constexpr (position + 1 < sequences[row].length) {
            if (m_at->op != Op::Statement) [[likely]]
                return stepSequence<row, position + 1>();
        }
        return true;
    }

    template <Op op>
    bool step()
    {
        switch (op) {
        case Op::Nothing: return next();
        case Op::Move: return set(b());
        case Op::MoveRaw: return b().isUnset() ? setUnset(b()) : set(b());
        case Op::Hold: return set(b().holding(true));
        case Op::Weaken: return set(b().holding(false));
        case Op::Constant: return set(*m_at->constant);
        case Op::Default: return setUnset(*m_at->constant);
        case Op::Clear: release(&a(), &a() + m_at->b); return collect() && next();
        case Op::IntToFloat: return b().isInt() && set(static_cast<float>(b().asInt()));
        case Op::FloatToInt: return b().isFloat() && set(truncated(b().asFloat()));
        case Op::Convert: return convertValue();
        case Op::Cast: return castObject();
        case Op::Truth: return hasPlainTruth(b()) && set(plainTruthOf(b()));
        case Op::OperateUnary: return operateUnary(static_cast<Operator>(k()));

        case Op::AddInt: return onInts<Operator::Add>(c());
        case Op::SubtractInt: return onInts<Operator::Subtract>(c());
        case Op::MultiplyInt: return onInts<Operator::Multiply>(c());
        case Op::DivideInt: return c().asInt() != 0 && onInts<Operator::Divide>(c());
        case Op::RemainderInt: return c().asInt() != 0 && onInts<Operator::Remainder>(c());
        case Op::AndInt: return onInts<Operator::BitAnd>(c());
        case Op::OrInt: return onInts<Operator::BitOr>(c());
        case Op::XorInt: return onInts<Operator::BitXor>(c());
        case Op::ShiftLeftInt: return onInts<Operator::ShiftLeft>(c());
        case Op::ShiftRightInt: return onInts<Operator::ShiftRight>(c());
        case Op::AddIntConstant: return onInts<Operator::Add>(k());
        case Op::MultiplyIntConstant: return onInts<Operator::Multiply>(k());
        case Op::DivideIntConstant: return divideByConstant<Operator::Divide>();
        case Op::RemainderIntConstant: return divideByConstant<Operator::Remainder>();
        case Op::AndIntConstant: return onInts<Operator::BitAnd>(k());
        case Op::ShiftLeftIntConstant: return onInts<Operator::ShiftLeft>(k());
        case Op::ShiftRightIntConstant: return onInts<Operator::ShiftRight>(k());
        case Op::AddFloat: return areFloats(b(), c()) && set(b().asFloat() + c().asFloat());
        case Op::SubtractFloat: return areFloats(b(), c()) && set(b().asFloat() - c().asFloat());
        case Op::MultiplyFloat: return areFloats(b(), c()) && set(b().asFloat() * c().asFloat());
        case Op::DivideFloat: return areFloats(b(), c()) && c().asFloat() != 0 && set(b().asFloat() / c().asFloat());
        case Op::AddFloatConstant: return b().isFloat() && set(b().asFloat() + std::bit_cast<float>(k()));
        case Op::MultiplyFloatConstant: return b().isFloat() && set(b().asFloat() * std::bit_cast<float>(k()));
        case Op::DivideFloatConstant: return b().isFloat() && set(b().asFloat() / std::bit_cast<float>(k()));
        case Op::AddVector: return b().isVector() && c().isVector() && set(b().asVector() + c().asVector());
        case Op::SubtractVector: return b().isVector() && c().isVector() && set(b().asVector() - c().asVector());
        case Op::ScaleVector: return b().isVector() && c().isFloat() && set(b().asVector() * c().asFloat());
        case Op::DivideVector:
            return b().isVector() && c().isFloat() && c().asFloat() != 0 && set(b().asVector() / c().asFloat());
        case Op::CompareInts: return b().isIntOrBool() && c().isIntOrBool() && compare(b().asInt(), c().asInt());
        case Op::CompareFloats: return areFloats(b(), c()) && compare(b().asFloat(), c().asFloat());
        case Op::Concatenate: return concatenateTexts();

        case Op::Jump: return jump();
        case Op::Test: return hasPlainTruth(a()) && jumpIf(plainTruthOf(a()));
        case Op::TestLess: return areInts(a(), b()) && jumpIf(a().asInt() < b().asInt());
        case Op::TestLessEqual: return areInts(a(), b()) && jumpIf(a().asInt() <= b().asInt());
        case Op::TestEqual: return testEqual(a(), b());
        case Op::TestLessConstant: return a().isInt() && jumpIf(a().asInt() < k());
        case Op::TestLessEqualConstant: return a().isInt() && jumpIf(a().asInt() <= k());
        case Op::TestEqualConstant: return a().isInt() && jumpIf(a().asInt() == k());
        case Op::TestLessFloat: return areFloats(a(), b()) && jumpIf(a().asFloat() < b().asFloat());
        case Op::TestLessEqualFloat: return areFloats(a(), b()) && jumpIf(a().asFloat() <= b().asFloat());
        case Op::TestNextItem: return jumpIf(takeNextItem());
        case Op::TestSame: return a().isSameAs(b()) ? jump() : next();
        case Op::SkipRight: return a().isBool() && jumpIf(a().asInt() != 0);
        case Op::Combine: return a().isBool() && hasPlainTruth(b()) && set(plainTruthOf(b()));
        case Op::BeginItems: return beginItems();
        case Op::GetKey: return getKey();

        case Op::GetOwnField: return getField(m_registers[0].object(), true);
        case Op::BorrowOwnField: return getField(m_registers[0].object(), false);
        case Op::SetOwnField: return setField(m_registers[0].object());
        case Op::GetField: return getField(objectWithField(b()), true);
        case Op::BorrowField: return getField(objectWithField(b()), false);
        case Op::SetField: return setField(objectWithField(a()));
        case Op::GetStatic: return get(m_interpreter.statics().ready(k()), true);
        case Op::BorrowStatic: return get(m_interpreter.statics().ready(k()), false);
        case Op::SetStatic: return setStatic();
        case Op::GetItem: return get(itemOf(knownArray(b()), c()), true);
        case Op::BorrowItem: return get(itemOf(knownArray(b()), c()), false);
        case Op::SetItem: return setItem();
        case Op::GetEntry: return runShortcut(m_at->shortcut, a(), b(), c(), c());
        case Op::SetEntry: return setEntry();
        case Op::GetPart: return getPart();
        case Op::SetPart: return setPart();
        case Op::MakeVector: return makeVector(&b());
        case Op::New: sync(); return set(m_interpreter.objects().allocate(*m_at->type).value());

        case Op::CallShortcut:
            return runShortcut(m_at->site->shortcut, a(), b(), c(), m_registers[m_at->site->thirdOperand]);
        case Op::Count: return count();
        case Op::Append: return append();
        case Op::Call:
            return (usually(m_at->site->latest.code) || findTarget(nullptr)) && enter(*m_at->site->latest.code);
        case Op::CallMethod: return callMethod();
        case Op::CallNative: return !b().unknown() && callNative(m_at->site->latest);
        case Op::Return: return leave(std::move(a()));
        case Op::ReturnNothing: return leave({});
        default: return false;
        }
    }

    // The operands.

    static ScriptValue& valueAt(ScriptValue* first, std::uint32_t byteOffset)
    {
        return *reinterpret_cast<ScriptValue*>(reinterpret_cast<std::byte*>(first) + byteOffset);
    }
    ScriptValue& a() const { return valueAt(m_registers, m_at->bytes.a); }
    ScriptValue& b() const { return valueAt(m_registers, m_at->bytes.b); }
    ScriptValue& c() const { return valueAt(m_registers, m_at->bytes.c); }
    std::int32_t k() const { return m_at->number.k; }
    static bool areInts(const ScriptValue& x, const ScriptValue& y) { return x.isInt() && y.isInt(); }
    static bool areFloats(const ScriptValue& x, const ScriptValue& y) { return x.isFloat() && y.isFloat(); }

    /// Brings the frame up to date, before anything that may fail or look at the stack.
    Frame* sync() const
    {
        Frame& frame = m_interpreter.stack().top();
        frame.instruction = m_at;
        return &frame;
    }

    bool next()
    {
        ++m_at;
        return true;
    }

    bool set(ScriptValue value)
    {
        a() = std::move(value);
        return next();
    }

    /// For a number or a vector. Its register seldom holds a counted value, so releasing one is kept out of the way.
    template <typename Plain>
        requires std::is_arithmetic_v<Plain> || std::is_same_v<Plain, Vec3>
    bool set(Plain value)
    {
        ScriptValue& target = a();
        if (target.isCounted()) [[unlikely]]
            releaseOutOfLine(target);
        std::construct_at(&target, value);
        return next();
    }

    [[gnu::noinline, gnu::cold]] static void releaseOutOfLine(ScriptValue& value) { value = nullptr; }

    bool setUnset(const ScriptValue& value)
    {
        (a() = value).markUnset();
        return next();
    }

    static void release(ScriptValue* first, ScriptValue* end)
    {
        for (; first < end; ++first) {
            if (first->isCounted())
                *first = nullptr;
        }
    }

    bool collect()
    {
        if (m_interpreter.objects().hasGarbage()) [[unlikely]] {
            sync();
            m_interpreter.objects().collect();
        }
        return true;
    }

    // Conversions.

    static bool hasPlainTruth(const ScriptValue& value) { return value.isIntOrBool() || value.isReference(); }
    static bool plainTruthOf(const ScriptValue& value)
    {
        return value.isIntOrBool() ? value.asInt() != 0 : value.object() != nullptr;
    }

    bool convertValue()
    {
        switch (m_at->type->kind) {
        case Type::Bool: return hasPlainTruth(b()) && set(plainTruthOf(b()));
        case Type::Int: return b().isIntOrBool() && set(b().asInt());
        case Type::Reference: return b().object() && !b().object()->type->isList() && set(b().holding(true));
        default: return false;
        }
    }

    bool castObject()
    {
        const Object* object = b().object();
        if (!object)
            return b().isReference() && set(nullptr);
        for (const auto& [type, passes] : m_at->cast->outcomes) {
            if (type == object->type)
                return passes ? set(b()) : !object->assumedType && !object->mayBeOfAnySubclass && set(nullptr);
        }
        return false;
    }

    // Arithmetic.

    template <Operator op>
    bool onInts(std::int32_t right)
    {
        return b().isInt() && set(operateOnInts<op>(b().asInt(), right));
    }

    template <Operator op>
    bool onInts(const ScriptValue& right)
    {
        return right.isInt() && onInts<op>(right.asInt());
    }

    template <Operator op>
    bool divideByConstant()
    {
        if (!b().isInt())
            return false;
        const std::int32_t x = b().asInt();
        const std::int32_t quotient = usually(x >= 0) ? Reciprocal{m_at->multiplier, m_at->c}.divide(x) : x / k();
        return set(op == Operator::Divide ? quotient : x - quotient * k());
    }

    template <typename Number>
    bool compare(Number x, Number y)
    {
        const std::int32_t order =
            (x < y ? orders::less : 0) | (x == y ? orders::equal : 0) | (x > y ? orders::greater : 0);
        return set(((order == 0 ? orders::unordered : order) & k()) != 0);
    }

    bool operateUnary(Operator op)
    {
        if (op == Operator::Not)
            return hasPlainTruth(b()) && set(!plainTruthOf(b()));
        if (op == Operator::Complement)
            return b().isInt() && set(~b().asInt());
        return b().isFloat() ? set(-b().asFloat()) : b().isVector() && set(-b().asVector());
    }

    bool concatenateTexts()
    {
        if (b().unknown() || c().unknown())
            return false;
        sync();
        concatenate(m_interpreter, a(), b(), c());
        return next();
    }

    bool getPart() { return b().isVector() && set(b().partOfVector(k())); }

    bool setPart()
    {
        Vec3 vector = a().asVector();
        partOf(vector, k()) = c().asFloat();
        return a().isVector() && c().isFloat() && set(vector);
    }

    bool makeVector(const ScriptValue* parts)
    {
        return areFloats(parts[0], parts[1]) && parts[2].isFloat() &&
               set(Vec3{parts[0].asFloat(), parts[1].asFloat(), parts[2].asFloat()});
    }

    // Jumps. A return pays for all instructions before it, so a jump forward earns steps and a jump back costs them.

    void spendSteps(std::int64_t steps)
    {
        if (!m_interpreter.budget().adjustSteps(-steps)) [[unlikely]] {
            sync();
            m_interpreter.budget().failOfSteps();
        }
    }

    bool jump()
    {
        spendSteps(std::int64_t{1} - m_at->number.offset);
        m_at += m_at->number.offset;
        return true;
    }

    bool jumpIf(bool outcome) { return static_cast<Register>(outcome) == m_at->c ? jump() : next(); }

    bool testEqual(const ScriptValue& x, const ScriptValue& y)
    {
        // Longer texts cost more than one step.
        constexpr std::size_t longestText = 64;
        if (x.isIntOrBool() && y.isIntOrBool()) [[likely]]
            return jumpIf(x.asInt() == y.asInt());
        if (x.isText() && y.isText())
            return x.text().size() <= longestText && jumpIf(x.text() == y.text());
        if (areFloats(x, y))
            return jumpIf(x.asFloat() == y.asFloat());
        return x.isReference() && y.isReference() && jumpIf(x.object() == y.object());
    }

    // A foreach keeps the index of the next item in the register after its container.

    bool beginItems()
    {
        const Object* container = a().object();
        if (!container || !container->unknownItems.empty())
            return false;
        (&a())[1] = 0;
        return next();
    }

    bool getKey()
    {
        const std::int32_t index = (&b())[1].asInt() - 1;
        const Object* container = b().object();
        return container && std::cmp_less(index, container->keys.size()) ? set(container->keys[index].holding(true))
                                                                         : set(index);
    }

    bool takeNextItem()
    {
        const Object* container = a().object();
        ScriptValue& index = (&a())[1];
        if (!container || static_cast<std::size_t>(index.asInt()) >= container->items.size()) [[unlikely]]
            return false;
        b() = container->items[index.asInt()].holding(true);
        index = index.asInt() + 1;
        return true;
    }

    // Fields, statics and items.

    Object* objectWithField(const ScriptValue& value) const
    {
        Object* object = value.object();
        return object && object->hasField(m_at->c, m_at->variable) ? object : nullptr;
    }

    bool get(const ScriptValue* value, bool strongly) { return value && set(value->holding(strongly)); }

    bool getField(Object* object, bool strongly)
    {
        return object && set(valueAt(object->fields.data(), m_at->bytes.c).holding(strongly));
    }

    bool isQuietWriter(const Attachment& attachment) const
    {
        return !attachment.quietWriters.empty() && attachment.quietWriters[m_at->c] == m_at;
    }

    bool setField(Object* object)
    {
        if (!object || !usually(object->watcher == noWatcher) ||
            !(usually(!object->attachment) || isQuietWriter(*object->attachment)))
            return false;
        valueAt(object->fields.data(), m_at->bytes.c) = b();
        return next();
    }

    bool setStatic()
    {
        ScriptValue* value = m_interpreter.statics().ready(k());
        if (!value)
            return false;
        *value = b();
        return next();
    }

    static Object* knownArray(const ScriptValue& value)
    {
        Object* object = value.object();
        return object && usually(object->container == Container::Array) && usually(object->unknownItems.empty())
                   ? object
                   : nullptr;
    }

    static ScriptValue* itemOf(Object* array, const ScriptValue& index)
    {
        const auto number = static_cast<std::uint32_t>(index.asInt());
        return array && index.isInt() && usually(number < array->items.size()) ? &array->items[number] : nullptr;
    }

    void noteItemsChanged(Object& array)
    {
        if (array.watcher != noWatcher) [[unlikely]] {
            sync();
            m_interpreter.objects().noteItemsChanged(array);
        }
    }

    bool setItem()
    {
        Object* array = knownArray(a());
        ScriptValue* item = itemOf(array, b());
        if (!item)
            return false;
        *item = c().holding(array->holdsItemsStrongly);
        noteItemsChanged(*array);
        return next();
    }

    bool count()
    {
        const Object* container = b().object();
        return container && usually(container->unknownItems.empty()) &&
               set(static_cast<std::int32_t>(container->items.size()));
    }

    bool append()
    {
        Object* array = knownArray(b());
        if (!array)
            return false;
        if (array->items.size() == array->items.capacity()) [[unlikely]] {
            sync();
            m_interpreter.objects().growItems(*array);
        }
        array->items.push_back(c().holding(array->holdsItemsStrongly));
        noteItemsChanged(*array);
        return set(static_cast<std::int32_t>(array->items.size() - 1));
    }

    // Calls.

    bool runShortcut(Shortcut::Function shortcut, ScriptValue& result, const ScriptValue& first,
                     const ScriptValue& second, const ScriptValue& third)
    {
        // About as many instructions as take the same time.
        constexpr std::size_t stepsOfShortcut = 4;
        sync();
        m_interpreter.budget().spendSteps(stepsOfShortcut);
        return usually(shortcut(m_interpreter, result, first, second, third)) && next();
    }

    bool setEntry()
    {
        ScriptValue unused;
        return runShortcut(m_at->shortcut, unused, a(), b(), c());
    }

    bool findTarget(const Type* type)
    {
        sync();
        return m_interpreter.calls().findTarget(*m_at->site, type);
    }

    /// Returns what the call runs for an object of the type, or null if it needs SlowPath.
    const CallSite::Target* targetFor(const Type* type)
    {
        const CallSite& site = *m_at->site;
        if (site.latest.type == type) [[likely]]
            return &site.latest;
        for (const CallSite::Target& target : site.seen) {
            if (target.type == type)
                return target.code || target.native ? &target : nullptr;
        }
        return findTarget(type) ? &site.latest : nullptr;
    }

    bool callMethod()
    {
        const Object* object = c().object();
        const CallSite::Target* target = object ? targetFor(object->type) : nullptr;
        if (!target)
            return false;
        // The caller's register holds the object for as long as the call runs.
        if (m_at->b != m_at->c)
            b() = c().holding(false);
        return usually(target->code) ? enter(*target->code) : callNative(*target);
    }

    bool enter(Code& code)
    {
        sync();
        const Frame& frame = m_interpreter.stack().push(code, &b(), &a());
        m_at = frame.instruction;
        m_registers = frame.registers;
        return true;
    }

    bool callNative(const CallSite::Target& target)
    {
        const CallSite& site = *m_at->site;
        ScriptValue* block = &b();
        sync();
        ScriptValue result = m_interpreter.calls().runNative(*target.callable, *target.native, block[0],
                                                             {block + 1, site.argumentCount}, site.positionalCount);
        if (!site.keepsArguments)
            release(block, block + 1 + site.argumentCount);
        a() = std::move(result);
        return collect() && next();
    }

    /// Returns false, and leaves no instruction, when the call that execute() began has ended.
    bool leave(ScriptValue result)
    {
        CallStack& stack = m_interpreter.stack();
        spendSteps(k());
        const Frame* frame = &stack.top();
        release(m_registers + frame->code->firstToRelease, m_registers + frame->code->endToRelease);
        *frame->result = std::move(result);
        stack.pop();
        if (frame == m_entry) [[unlikely]] {
            m_at = nullptr;
            return false;
        }
        m_at = frame[-1].instruction;
        m_registers = frame[-1].registers;
        return collect() && next();
    }

    Interpreter& m_interpreter;
    const Frame* m_entry;
    Instruction* m_at;
    ScriptValue* m_registers;
};

// Each operation gets its own copy of the jump to the next one, which saves a jump and is predicted better than one
// shared switch. That takes the addresses of labels, which GCC and Clang have, and labels can only be made by macros.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define FOR_16(DO, high) \
    DO(high##0) DO(high##1) DO(high##2) DO(high##3) DO(high##4) DO(high##5) DO(high##6) DO(high##7) \
    DO(high##8) DO(high##9) DO(high##A) DO(high##B) DO(high##C) DO(high##D) DO(high##E) DO(high##F)
#define FOR_EACH_NUMBER(DO) \
    FOR_16(DO, 0x0) FOR_16(DO, 0x1) FOR_16(DO, 0x2) FOR_16(DO, 0x3) FOR_16(DO, 0x4) \
    FOR_16(DO, 0x5) FOR_16(DO, 0x6) FOR_16(DO, 0x7) FOR_16(DO, 0x8) FOR_16(DO, 0x9)
#define ADDRESS_OF_STEP(number) &&step##number,
#define GO_TO_STEP(op) goto* steps[static_cast<std::size_t>(op)]
#define STEP(number) \
    step##number: \
    if constexpr (Op{number} == Op::Statement) \
        GO_TO_STEP(executor.reachStatement()); \
    if (executor.stepByNumber<number>()) [[likely]] \
        GO_TO_STEP(executor.instruction()->op); \
    goto slowly;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
[[gnu::noinline, gnu::flatten]] void runTopFrame(Interpreter& interpreter)
{
    static const void* const steps[] = {FOR_EACH_NUMBER(ADDRESS_OF_STEP)};
    static_assert(static_cast<std::size_t>(Op::FirstSequence) + std::size(sequences) <= std::size(steps));
    Executor executor(interpreter);
    GO_TO_STEP(executor.instruction()->op);
    FOR_EACH_NUMBER(STEP)
slowly:
    if (!executor.instruction())
        return;
    executor.stepSlowly();
    GO_TO_STEP(executor.instruction()->op);
}
#pragma GCC diagnostic pop
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

} // namespace

ScriptValue execute(Interpreter& interpreter, Code& code, ScriptValue* registers)
{
    CallStack& stack = interpreter.stack();
    const std::size_t outerDepth = stack.depth();
    ScriptValue result;
    stack.push(code, registers, &result);
    try {
        runTopFrame(interpreter);
    } catch (...) {
        while (stack.depth() > outerDepth) {
            interpreter.journal().noteRestOf(stack.top());
            stack.abandonTop();
        }
        throw;
    }
    return result;
}

} // namespace walkerscope::enforce
