// The loop over instructions, with the usual case of each. Every step returns false if it needs SlowPath.

#include "sim/enforce/run/Executor.h"

#include "sim/enforce/run/Interpreter.h"
#include "sim/enforce/run/SlowPath.h"

namespace walkerscope::enforce {

namespace {

/// Its members are the machine's registers once everything is inlined, so no step may take its address.
class Executor {
public:
    explicit Executor(Interpreter& interpreter)
        : m_interpreter(interpreter), m_entryDepth(interpreter.stack().depth()),
          m_at(interpreter.stack().top().instruction), m_registers(interpreter.stack().top().registers)
    {
    }

    [[gnu::always_inline]] void run()
    {
        for (Op op = m_at->op;; op = m_at->op) {
            if (op == Op::Statement) [[unlikely]]
                op = reachStatement(m_interpreter, *sync());
            if (step(op)) [[likely]]
                continue;
            if (op == Op::Return || op == Op::ReturnNothing)
                return;
            m_at = runSlowly(m_interpreter, *sync());
        }
    }

private:
    using enum Operator;

    [[gnu::always_inline]] bool step(Op op)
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
        case Op::Cast: return objectOfCachedType(b()) && set(b());

        case Op::AddInt: return onInts<Add>(c());
        case Op::SubtractInt: return onInts<Subtract>(c());
        case Op::MultiplyInt: return onInts<Multiply>(c());
        case Op::DivideInt: return c().asInt() != 0 && onInts<Divide>(c());
        case Op::RemainderInt: return c().asInt() != 0 && onInts<Remainder>(c());
        case Op::AndInt: return onInts<BitAnd>(c());
        case Op::OrInt: return onInts<BitOr>(c());
        case Op::XorInt: return onInts<BitXor>(c());
        case Op::ShiftLeftInt: return onInts<ShiftLeft>(c());
        case Op::ShiftRightInt: return onInts<ShiftRight>(c());
        case Op::AddIntConstant: return onInts<Add>(k());
        case Op::MultiplyIntConstant: return onInts<Multiply>(k());
        case Op::DivideIntConstant: return onInts<Divide>(k());
        case Op::RemainderIntConstant: return onInts<Remainder>(k());
        case Op::AndIntConstant: return onInts<BitAnd>(k());
        case Op::ShiftLeftIntConstant: return onInts<ShiftLeft>(k());
        case Op::ShiftRightIntConstant: return onInts<ShiftRight>(k());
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
        case Op::Concatenate: return concatenateTexts();

        case Op::Jump: return jump();
        case Op::Test: return test();
        case Op::TestLess: return areInts(a(), b()) && jumpIf(a().asInt() < b().asInt());
        case Op::TestLessEqual: return areInts(a(), b()) && jumpIf(a().asInt() <= b().asInt());
        case Op::TestEqual: return areInts(a(), b()) && jumpIf(a().asInt() == b().asInt());
        case Op::TestLessConstant: return a().isInt() && jumpIf(a().asInt() < k());
        case Op::TestLessEqualConstant: return a().isInt() && jumpIf(a().asInt() <= k());
        case Op::TestEqualConstant: return a().isInt() && jumpIf(a().asInt() == k());
        case Op::TestLessFloat: return areFloats(a(), b()) && jumpIf(a().asFloat() < b().asFloat());
        case Op::TestLessEqualFloat: return areFloats(a(), b()) && jumpIf(a().asFloat() <= b().asFloat());
        case Op::TestNextItem: return jumpIf(takeNextItem());

        case Op::GetOwnField: return getField(m_registers[0].object(), true);
        case Op::BorrowOwnField: return getField(m_registers[0].object(), false);
        case Op::SetOwnField: return setField(m_registers[0].object());
        case Op::GetField: return getField(objectOfCachedType(b()), true);
        case Op::BorrowField: return getField(objectOfCachedType(b()), false);
        case Op::SetField: return setField(objectOfCachedType(a()));
        case Op::GetStatic: return get(m_interpreter.statics().ready(k()), true);
        case Op::BorrowStatic: return get(m_interpreter.statics().ready(k()), false);
        case Op::SetStatic: return setStatic();
        case Op::GetItem: return get(itemOf(knownArray(b()), c()), true);
        case Op::BorrowItem: return get(itemOf(knownArray(b()), c()), false);
        case Op::SetItem: return setItem();
        case Op::GetPart: return getPart();
        case Op::SetPart: return setPart();
        case Op::MakeVector: return makeVector(&b());
        case Op::Count: return count();
        case Op::Append: return append();
        case Op::New: sync(); return set(m_interpreter.objects().allocate(*m_at->type).value());

        case Op::Call: return (m_at->site->latest.code || findTarget(nullptr)) && enter();
        case Op::CallMethod: return callMethod();
        case Op::CallNative: return !b().unknown() && callNative();
        case Op::Return: return leave(std::move(a()));
        case Op::ReturnNothing: return leave({});
        default: return false;
        }
    }

    // The operands.

    [[gnu::always_inline]] ScriptValue& a() const { return m_registers[m_at->a]; }
    [[gnu::always_inline]] ScriptValue& b() const { return m_registers[m_at->b]; }
    [[gnu::always_inline]] ScriptValue& c() const { return m_registers[m_at->c]; }
    [[gnu::always_inline]] std::int32_t k() const { return m_at->number.k; }
    static bool areInts(const ScriptValue& x, const ScriptValue& y) { return x.isInt() && y.isInt(); }
    static bool areFloats(const ScriptValue& x, const ScriptValue& y) { return x.isFloat() && y.isFloat(); }

    /// Brings the frame up to date, before anything that may fail or look at the stack.
    [[gnu::always_inline]] Frame* sync() const
    {
        Frame& frame = m_interpreter.stack().top();
        frame.instruction = m_at;
        return &frame;
    }

    [[gnu::always_inline]] bool next()
    {
        ++m_at;
        return true;
    }

    [[gnu::always_inline]] bool set(ScriptValue value)
    {
        a() = std::move(value);
        return next();
    }

    [[gnu::always_inline]] bool setUnset(const ScriptValue& value)
    {
        (a() = value).markUnset();
        return next();
    }

    [[gnu::always_inline]] static void release(ScriptValue* first, ScriptValue* end)
    {
        for (; first < end; ++first) {
            if (first->isCounted())
                *first = nullptr;
        }
    }

    [[gnu::always_inline]] bool collect()
    {
        if (m_interpreter.objects().hasGarbage()) {
            sync();
            m_interpreter.objects().collect();
        }
        return true;
    }

    // Arithmetic.

    template <Operator op>
    [[gnu::always_inline]] bool onInts(std::int32_t right)
    {
        return b().isInt() && set(operateOnInts<op>(b().asInt(), right));
    }

    template <Operator op>
    [[gnu::always_inline]] bool onInts(const ScriptValue& right)
    {
        return right.isInt() && onInts<op>(right.asInt());
    }

    [[gnu::always_inline]] bool concatenateTexts()
    {
        if (b().unknown() || c().unknown())
            return false;
        sync();
        concatenate(m_interpreter, a(), b(), c());
        return next();
    }

    [[gnu::always_inline]] bool getPart()
    {
        Vec3 vector = b().asVector();
        return b().isVector() && set(partOf(vector, k()));
    }

    [[gnu::always_inline]] bool setPart()
    {
        Vec3 vector = a().asVector();
        partOf(vector, k()) = c().asFloat();
        return a().isVector() && c().isFloat() && set(vector);
    }

    [[gnu::always_inline]] bool makeVector(const ScriptValue* parts)
    {
        return areFloats(parts[0], parts[1]) && parts[2].isFloat() &&
               set(Vec3{parts[0].asFloat(), parts[1].asFloat(), parts[2].asFloat()});
    }

    // Jumps. A return pays for all instructions before it, so a jump forward earns steps and a jump back costs them.

    [[gnu::always_inline]] bool jump()
    {
        if (!m_interpreter.budget().adjustSteps(m_at->number.offset - 1)) [[unlikely]] {
            sync();
            m_interpreter.budget().failOfSteps();
        }
        m_at += m_at->number.offset;
        return true;
    }

    [[gnu::always_inline]] bool jumpIf(bool outcome) { return outcome == (m_at->c != 0) ? jump() : next(); }

    [[gnu::always_inline]] bool test()
    {
        if (a().isBool() || a().isInt())
            return jumpIf(a().asInt() != 0);
        return a().isReference() && jumpIf(a().object() != nullptr);
    }

    [[gnu::always_inline]] bool takeNextItem()
    {
        const Object* container = a().object();
        ScriptValue& index = m_registers[m_at->a + 1];
        if (!container || static_cast<std::size_t>(index.asInt()) >= container->items.size())
            return false;
        b() = container->items[index.asInt()].holding(true);
        index = index.asInt() + 1;
        return true;
    }

    // Fields, statics and items.

    [[gnu::always_inline]] Object* objectOfCachedType(const ScriptValue& value) const
    {
        Object* object = value.object();
        return object && object->type == m_at->type ? object : nullptr;
    }

    [[gnu::always_inline]] bool get(const ScriptValue* value, bool strongly)
    {
        return value && set(value->holding(strongly));
    }

    [[gnu::always_inline]] bool getField(const Object* object, bool strongly)
    {
        return object && set(object->fields[m_at->c].holding(strongly));
    }

    [[gnu::always_inline]] bool isQuietWriter(const Attachment& attachment) const
    {
        return !attachment.quietWriters.empty() && attachment.quietWriters[m_at->c] == m_at;
    }

    [[gnu::always_inline]] bool setField(Object* object)
    {
        if (!object || object->watcher != noWatcher || (object->attachment && !isQuietWriter(*object->attachment)))
            return false;
        object->fields[m_at->c] = b();
        return next();
    }

    [[gnu::always_inline]] bool setStatic()
    {
        ScriptValue* value = m_interpreter.statics().ready(k());
        if (!value)
            return false;
        *value = b();
        return next();
    }

    [[gnu::always_inline]] static Object* knownArray(const ScriptValue& value)
    {
        Object* object = value.object();
        return object && object->container == Container::Array && object->unknownItems.empty() ? object : nullptr;
    }

    [[gnu::always_inline]] static ScriptValue* itemOf(Object* array, const ScriptValue& index)
    {
        const auto number = static_cast<std::uint32_t>(index.asInt());
        return array && index.isInt() && number < array->items.size() ? &array->items[number] : nullptr;
    }

    [[gnu::always_inline]] void noteItemsChanged(Object& array)
    {
        if (array.watcher != noWatcher) [[unlikely]] {
            sync();
            m_interpreter.objects().noteItemsChanged(array);
        }
    }

    [[gnu::always_inline]] bool setItem()
    {
        Object* array = knownArray(a());
        ScriptValue* item = itemOf(array, b());
        if (!item)
            return false;
        *item = c().holding(array->holdsItemsStrongly);
        noteItemsChanged(*array);
        return next();
    }

    [[gnu::always_inline]] bool count()
    {
        const Object* container = b().object();
        return container && container->unknownItems.empty() && set(static_cast<std::int32_t>(container->items.size()));
    }

    [[gnu::always_inline]] bool append()
    {
        Object* array = knownArray(b());
        if (!array)
            return false;
        if (array->items.size() == array->items.capacity()) {
            sync();
            m_interpreter.budget().spendBytes(array->items.size() * sizeof(ScriptValue));
        }
        array->items.push_back(c().holding(array->holdsItemsStrongly));
        noteItemsChanged(*array);
        return set(static_cast<std::int32_t>(array->items.size() - 1));
    }

    // Calls.

    [[gnu::always_inline]] bool findTarget(const Type* type)
    {
        sync();
        return m_interpreter.calls().findTarget(*m_at->site, type);
    }

    [[gnu::always_inline]] bool callMethod()
    {
        const Object* object = c().object();
        if (!object || (object->type != m_at->site->latest.type && !findTarget(object->type)))
            return false;
        // The caller's register holds the object for as long as the call runs.
        if (m_at->b != m_at->c)
            b() = c().holding(false);
        return m_at->site->latest.code ? enter() : callNative();
    }

    [[gnu::always_inline]] bool enter()
    {
        sync();
        const Frame& frame = m_interpreter.stack().push(*m_at->site->latest.code, &b(), &a());
        m_at = frame.instruction;
        m_registers = frame.registers;
        return true;
    }

    [[gnu::always_inline]] bool callNative()
    {
        const CallSite& site = *m_at->site;
        ScriptValue* block = &b();
        sync();
        ScriptValue result = m_interpreter.calls().runNative(*site.latest.callable, *site.latest.native, block[0],
                                                             {block + 1, site.argumentCount}, site.positionalCount);
        if (!site.keepsArguments)
            release(block, block + 1 + site.argumentCount);
        a() = std::move(result);
        return collect() && next();
    }

    /// Returns false when the call that execute() began has ended.
    [[gnu::always_inline]] bool leave(ScriptValue result)
    {
        CallStack& stack = m_interpreter.stack();
        const Frame& frame = *sync();
        m_interpreter.budget().spendSteps(frame.code->indexOf(m_at) + stepsOfCall);
        release(m_registers + frame.code->firstToRelease, m_registers + frame.code->endToRelease);
        *frame.result = std::move(result);
        stack.pop();
        if (stack.depth() < m_entryDepth)
            return false;
        m_at = stack.top().instruction;
        m_registers = stack.top().registers;
        return collect() && next();
    }

    static constexpr std::size_t stepsOfCall = 4;

    Interpreter& m_interpreter;
    const std::size_t m_entryDepth;
    Instruction* m_at;
    ScriptValue* m_registers;
};

[[gnu::noinline]] void runTopFrame(Interpreter& interpreter)
{
    Executor(interpreter).run();
}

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
