#pragma once

#include "sim/enforce/compile/Code.h"

namespace walkerscope::enforce {

class Interpreter;

/// Decides what a call runs, and runs it: a script, a native, the user's answer, or something that the simulation
/// lacks. Everything here throws Fault.
class Dispatcher {
public:
    explicit Dispatcher(Interpreter& interpreter) : m_interpreter(interpreter) {}

    /// Calls it for the engine.
    ScriptValue call(const Callable& callable, ScriptValue self, Arguments arguments);
    /// Runs code that has no parameters.
    ScriptValue run(Code& code, const ScriptValue& self);
    /// The methods that a call by that name may mean, the nearest first.
    const Callables& methodsOf(const Object& object, std::string_view name);

    /// Sets the site's latest target for an object of the type, or for a static call if the type is null. Returns false
    /// if such a call needs callSlowly().
    bool findTarget(CallSite& site, const Type* type);
    /// Makes any call. The arguments are as the compiler has put them, and keep their out values.
    ScriptValue callSlowly(const CallSite& site, ScriptValue& self, std::span<ScriptValue> arguments);
    /// The arguments must have their parameters' types.
    ScriptValue runNative(const Callable& callable, const Native& native, ScriptValue& self,
                          std::span<ScriptValue> arguments, std::size_t positionalCount);

private:
    struct Call {
        ScriptValue& self;
        const Type* type; ///< The class under which an answer is looked for; null if it is not known.
        std::string_view name;
        Arguments arguments;
        std::size_t positionalCount = 0;
        std::size_t writtenCount = 0;
        bool isResultUsed = true;
        bool isOpaque = false; ///< The object is not known, or is not known to have the method.
    };

    Code& prepare(Code& code);
    std::span<const Callable* const> findMethods(Call& call);
    const Callable* resolveVirtual(const CallSite& site, Call& call);
    ScriptValue callLate(const CallSite& site, Call& call, std::span<ScriptValue> arguments);
    ScriptValue callUndeclared(const CallSite& site, Call& call, std::span<ScriptValue> arguments);
    ScriptValue dispatch(Call& call, const Callable& callable);
    void completeArguments(const Callable& callable, Arguments& arguments);
    ScriptValue callScript(const Callable& callable, const ScriptValue& self, Arguments& arguments);
    ScriptValue callGame(Call& call, const Callable& callable);
    ScriptValue callUnknown(Call& call, const Callable* declared);
    ScriptValue spreadUnknown(const Callable& callable, const Native& native, ScriptValue& self,
                              std::span<ScriptValue> arguments, const Unknown& unknown);

    Interpreter& m_interpreter;
    int m_nesting = 0; ///< The depth of dispatch(), which natives can nest without any script.
};

/// The overload that fits the values best; null if none takes that many.
const Callable* chooseByValues(const Types& types, std::span<const Callable* const> candidates,
                               std::span<const ScriptValue> values, List<Expression> written = {});

} // namespace walkerscope::enforce
