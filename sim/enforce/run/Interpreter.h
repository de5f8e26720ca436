#pragma once

#include "sim/enforce/run/Host.h"

namespace walkerscope::enforce {

namespace limits {
inline constexpr std::int64_t stepsInTick = 10'000'000; ///< Statements and expressions, on one machine.
inline constexpr std::size_t callDepth = 200;
inline constexpr int runNesting = 1500; ///< Of calls, blocks and expressions together, for the sake of our own stack.
inline constexpr std::size_t heapBytes = std::size_t{128} << 20;
inline constexpr std::size_t textBytes = std::size_t{1} << 20;
} // namespace limits

/// Runs scripts for one machine, which has its own objects and statics. It walks their trees as they are. All that
/// runs a script throws Fault.
///
/// A function of the game's own that fails or needs an answer is given up, since it counts on a world that is not
/// here. Its caller goes on as after any engine call that we lack.
class Interpreter {
public:
    struct Local {
        std::string_view name;
        TypeUse use;
        ScriptValue value;
        bool isWritten = true;
        ScriptValue* lasting = nullptr; ///< Of a static one, in place of `value`.
    };
    struct Frame {
        const Callable* callable = nullptr; ///< Null while a member's first value is worked out.
        Scope scope;
        ScriptValue self;
        const RunType* type = nullptr; ///< That of `self`, or the class whose statics are meant.
        std::size_t firstLocal = 0;
        std::uint32_t byte = 0; ///< Of the statement that is running.
        std::uint64_t serial = 0;
    };

    Interpreter(Types& types, Host& host) : m_types(types), m_host(host) {}

    Types& types() const { return m_types; }
    Host& host() const { return m_host; }
    const std::deque<Frame>& frames() const { return m_frames; }
    const std::deque<Local>& locals() const { return m_locals; }
    /// The statement of the user's that is running, or else the game's; none outside any script.
    Site site() const;
    bool isInGame() const { return !m_frames.empty() && !m_frames.back().scope.isUsers(); }
    void setTracer(Tracer* tracer) { m_tracer = tracer; }
    /// Gives it the steps of a new tick.
    void beginTick() { m_stepsLeft = limits::stepsInTick; }

    // Objects (Objects.cpp)

    /// With its members' first values, and before any constructor.
    Ref allocate(const RunType& type);
    /// Runs those of all its layers, the base's first, or only the user's.
    void runConstructors(const Ref& object, const Arguments& arguments, bool onlyUsers = false);
    Ref construct(const RunType& type, const Arguments& arguments = {});
    /// Runs its destructors, and makes all references to it null.
    void destroy(Object& object);
    /// Destroys those that nothing holds any more.
    void collect();
    /// Makes those members unknown that the game's layers declare, and nothing has set.
    void forgetGameMembers(Object& object);
    /// As a variable of that type would hold it.
    ScriptValue convert(const ScriptValue& value, const TypeUse& use);
    void setField(Object& object, const Field& field, const ScriptValue& value);
    ScriptValue& staticValue(const Field& field);
    /// To be called for each change to a container's items.
    void noteChange(Object& object);
    /// Rises with each change to an object that is watched.
    std::uint64_t changeCount() const { return m_changes; }

    // Calls (Calls.cpp)

    /// Afterwards, `arguments` has the values of its out parameters.
    ScriptValue call(const Callable& callable, ScriptValue& self, Arguments& arguments);
    /// Those that a call by that name may mean, the nearest first.
    const std::vector<const Callable*>& methodsOf(const Object& object, std::string_view name);
    /// Null if none takes so many arguments.
    static const Callable* choose(std::span<const Callable* const> candidates, const Arguments& arguments);
    /// For an expression outside any function, such as an attribute's.
    ScriptValue evaluateIn(const Scope& scope, const Expression& expression, const ScriptValue& self = {},
                           bool wantsFloat = false);

    // For natives (Interpreter.cpp)

    [[noreturn]] void fail(Fault::Kind kind, const std::string& message) const;
    [[noreturn]] void needAnswer(std::string_view source) const;
    /// For a branch.
    bool decide(const ScriptValue& condition);
    /// None if it rests on an unknown.
    std::optional<bool> equals(const ScriptValue& a, const ScriptValue& b);
    /// The answer to that name, or else an unknown.
    ScriptValue answerOrUnknown(std::string name, const RunType* owner, const RunType* result);
    void spendSteps(std::size_t steps)
    {
        m_stepsLeft -= static_cast<std::int64_t>(steps);
        if (m_stepsLeft < 0)
            failOfSteps();
    }
    /// To be called before memory is taken.
    void spendBytes(std::size_t bytes);
    /// Refuses one over the limit.
    void spendText(std::size_t length);
    std::size_t checkedIndex(const ScriptValue& index, std::size_t count);

private:
    /// What an expression stands for, so that it can be read and written.
    struct Slot {
        enum Kind { Temporary, Variable, Member, Item, Indexer };

        ScriptValue value{}; ///< Of a temporary; for an indexer, the key.
        Kind kind = Temporary;
        ScriptValue* variable = nullptr;
        Local* local = nullptr;
        TypeUse use{};
        Ref object{};
        const Field* field = nullptr;
        std::size_t index = 0;
        int part = -1; ///< Of a vector.
    };
    enum class Flow { Next, Break, Continue, Return };
    /// What is being called, before its arguments are known.
    struct Target;
    class Nesting;
    class FrameGuard;

    Fault faultOf(Fault::Kind kind, const std::string& message) const;
    [[noreturn]] void failOfSteps() const;
    /// `lacks` ends the sentence "... has no".
    [[noreturn]] void failOfNull(const Expression& empty, std::string_view lacks);
    Frame& frame() { return m_frames.back(); }

    // Names.cpp
    Slot locate(const Expression& expression);
    Slot locateName(std::string_view name);
    Slot locateMember(const ScriptValue& owner, const Expression& reference);
    Slot locateIn(const RunType& type, const ScriptValue& self, std::string_view name, bool& found);
    Slot locateItem(const Expression& indexing);
    Slot slotOf(const Field& field, Object* object);
    Local* findLocal(std::string_view name);
    /// The class that an expression names; null if it is a value.
    const RunType* typeNamedBy(const Expression& expression);
    ScriptValue read(const Slot& slot);
    void write(const Slot& slot, const ScriptValue& value);

    // Evaluate.cpp. Whole numbers are divided exactly where a float is wanted.
    ScriptValue evaluate(const Expression& expression, bool wantsFloat = false);
    ScriptValue literal(const Expression& expression);
    ScriptValue assign(const Expression& assignment);
    ScriptValue unary(const Expression& expression, bool wantsFloat);
    ScriptValue logical(const Expression& expression);
    ScriptValue operate(std::string_view sign, const ScriptValue& a, const ScriptValue& b, bool wantsFloat);
    ScriptValue truthOf(const ScriptValue& value);

    // Objects.cpp
    ScriptValue firstValueOf(const Variable& variable, const TypeUse& use);
    ScriptValue cast(const ScriptValue& value, const RunType& type);
    void numberEnum(const Scope& scope);

    // Calls.cpp
    ScriptValue evaluateCall(const Expression& call, bool isResultUsed);
    ScriptValue evaluateNew(const Expression& expression);
    Target targetOf(const Expression& call);
    void findMethods(Target& target, std::string_view name);
    Arguments inOrder(const Callable& callable, List<Expression> written, const Arguments& values,
                      std::vector<int>& sources);
    ScriptValue callUnknown(const Target& target, const Callable* declared, Arguments& arguments, bool isResultUsed);
    ScriptValue callNative(const Callable& callable, ScriptValue& self, Arguments& arguments, std::size_t given);
    ScriptValue callScript(const Callable& callable, const ScriptValue& self, Arguments& arguments);
    ScriptValue dispatch(Target& target, const Callable& callable, Arguments& arguments, std::size_t given,
                         bool isResultUsed);

    // Execute.cpp
    Flow execute(const Statement& statement);
    Flow executeAll(List<Statement> statements);
    Flow loop(const Statement& statement);
    Flow loopOverItems(const Statement& statement);
    Flow branchByCase(const Statement& statement);
    void declare(const Variable& variable);
    void arrive(const Statement& statement);

    Types& m_types;
    Host& m_host;
    Heap m_heap;
    std::unordered_map<const Variable*, ScriptValue> m_statics;
    std::set<const ScriptValue*> m_unsetStatics; ///< References that nothing has been written to.
    std::deque<Local> m_locals;
    std::deque<Frame> m_frames;
    ScriptValue m_result;
    Tracer* m_tracer = nullptr;
    std::int64_t m_stepsLeft = limits::stepsInTick;
    std::size_t m_bytes = 0; ///< As last counted, and all that was taken since.
    std::uint64_t m_changes = 0;
    std::uint64_t m_calls = 0;
    int m_nesting = 0;
    bool m_isCollecting = false;
};

/// One more level of our own stack, while it lives.
class Interpreter::Nesting {
public:
    explicit Nesting(Interpreter& interpreter) : m_interpreter(interpreter)
    {
        if (interpreter.m_nesting >= limits::runNesting)
            interpreter.fail(Fault::Limit, "calls and expressions are nested too deeply; is the recursion endless?");
        interpreter.spendSteps(1);
        ++interpreter.m_nesting;
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --m_interpreter.m_nesting; }

private:
    Interpreter& m_interpreter;
};

/// A frame and its locals, while it lives.
class Interpreter::FrameGuard {
public:
    FrameGuard(Interpreter& interpreter, const Callable* callable, const Scope& scope, const ScriptValue& self,
               std::uint32_t byte);
    FrameGuard(const FrameGuard&) = delete;
    FrameGuard& operator=(const FrameGuard&) = delete;
    ~FrameGuard();

private:
    Interpreter& m_interpreter;
};

} // namespace walkerscope::enforce
