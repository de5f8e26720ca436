// Frames, limits and faults.

#include "sim/enforce/run/Interpreter.h"

#include <fmt/format.h>

#include <ranges>

namespace walkerscope::enforce {

Interpreter::FrameGuard::FrameGuard(Interpreter& interpreter, const Callable* callable, const Scope& scope,
                                    const ScriptValue& self, std::uint32_t byte)
    : m_interpreter(interpreter)
{
    if (interpreter.m_frames.size() >= limits::callDepth)
        interpreter.fail(Fault::Limit, fmt::format("calls are nested more than {} deep; is the recursion endless?",
                                                   limits::callDepth));
    const RunType* type = self.object() ? self.object()->type : scope.type;
    interpreter.m_frames.push_back(
        {callable, scope, self.holding(true), type, interpreter.m_locals.size(), byte, ++interpreter.m_calls});
}

Interpreter::FrameGuard::~FrameGuard()
{
    while (m_interpreter.m_locals.size() > m_interpreter.frame().firstLocal)
        m_interpreter.m_locals.pop_back();
    m_interpreter.m_frames.pop_back();
}

Site Interpreter::site() const
{
    const auto users =
        std::find_if(m_frames.rbegin(), m_frames.rend(), [](const Frame& at) { return at.scope.isUsers(); });
    if (users != m_frames.rend())
        return {users->scope.script, users->byte};
    return m_frames.empty() ? Site() : Site{m_frames.back().scope.script, m_frames.back().byte};
}

Fault Interpreter::faultOf(Fault::Kind kind, const std::string& message) const
{
    std::vector<Fault::Call> stack;
    for (const auto& frame : std::views::reverse(m_frames)) {
        if (frame.scope.origin != Origin::Engine)
            stack.push_back({frame.callable ? frame.callable->name
                             : frame.type   ? frame.type->name
                                            : "",
                             {frame.scope.script, frame.byte}});
    }
    return {kind, message, std::move(stack), !m_frames.empty() && m_frames.back().scope.origin == Origin::Game};
}

void Interpreter::fail(Fault::Kind kind, const std::string& message) const
{
    throw faultOf(kind, message);
}

void Interpreter::failOfNull(const Expression& empty, std::string_view lacks)
{
    Fault fault = faultOf(Fault::ScriptError,
                          fmt::format("null: {} has no {}", frame().scope.script->textOf(empty.place), lacks));
    const bool isOfThis = empty.kind == Expression::Name
                              ? !findLocal(empty.text)
                              : empty.kind == Expression::Member && empty.parts[0]->isName("this");
    if (isOfThis && frame().type)
        fault.nullMember = m_types.memberOf(*frame().type, empty.text);
    throw Fault(fault);
}

void Interpreter::needAnswer(std::string_view source) const
{
    const bool isName = source.find(' ') == std::string_view::npos;
    fail(Fault::NeedsAnswer, fmt::format("cannot go on without {}.{}", source, isName ? " Add an [[answer]]." : ""));
}

void Interpreter::failOfSteps() const
{
    fail(Fault::Limit, fmt::format("the scripts have taken more than {} million steps in one tick; is a loop endless?",
                                   limits::stepsInTick / 1'000'000));
}

void Interpreter::spendBytes(std::size_t bytes)
{
    if (bytes <= limits::heapBytes)
        spendSteps(bytes / 64);
    m_bytes += bytes;
    // What is given back is not counted. The margin keeps the counting from being done again and again.
    if (m_bytes < limits::heapBytes + limits::heapBytes / 2)
        return;
    m_bytes = m_heap.bytes() + bytes;
    for (const Local& local : m_locals)
        m_bytes += local.value.text().size();
    if (m_bytes > limits::heapBytes)
        fail(Fault::Limit, fmt::format("the scripts take more than {} MiB of memory", limits::heapBytes >> 20));
}

void Interpreter::spendText(std::size_t length)
{
    if (length > limits::textBytes)
        fail(Fault::Limit, fmt::format("a string is longer than {} MiB", limits::textBytes >> 20));
    spendBytes(length);
}

std::size_t Interpreter::checkedIndex(const ScriptValue& index, std::size_t count)
{
    if (index.unknown())
        needAnswer(index.unknown()->source);
    if (index.toInt() < 0 || static_cast<std::size_t>(index.toInt()) >= count)
        fail(Fault::ScriptError, fmt::format("index {} is out of bounds, as there are {} items", index.toInt(), count));
    return index.toInt();
}

ScriptValue Interpreter::truthOf(const ScriptValue& value)
{
    if (const Unknown* unknown = value.unknown())
        return unknown->isObject() ? ScriptValue(m_host.assumeExists(unknown->source)) : Unknown{unknown->source};
    return value.toBool();
}

bool Interpreter::decide(const ScriptValue& condition)
{
    const ScriptValue truth = truthOf(condition);
    if (truth.unknown())
        needAnswer(truth.unknown()->source);
    return truth.toBool();
}

std::optional<bool> Interpreter::equals(const ScriptValue& a, const ScriptValue& b)
{
    if (a.unknown() || b.unknown()) {
        const Unknown& unknown = a.unknown() ? *a.unknown() : *b.unknown();
        // Beside null, one of a type that nobody has declared can only be an object.
        const bool isObject = unknown.isObject() || !unknown.type;
        return isObject && (a.isNull() || b.isNull()) ? std::optional(!m_host.assumeExists(unknown.source))
                                                      : std::nullopt;
    }
    if (a.as<Ref>() && b.as<Ref>())
        return a.object() == b.object();
    if (a.isNumber() && b.isNumber())
        return a.as<float>() || b.as<float>() ? a.toFloat() == b.toFloat() : a.toInt() == b.toInt();
    if (a.as<Vec3>() || b.as<Vec3>())
        return a.toVector() == b.toVector();
    if (a.isNumber() || b.isNumber())
        return a.toBool() == b.toBool();
    spendSteps(a.text().size() / 64);
    return a.isSameAs(b);
}

ScriptValue Interpreter::answerOrUnknown(std::string name, const RunType* owner, const RunType* result)
{
    if (auto given = m_host.answer(name, owner, result))
        return std::move(*given);
    return Unknown{m_types.keep(std::move(name)), result};
}

} // namespace walkerscope::enforce
