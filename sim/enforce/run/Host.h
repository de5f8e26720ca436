#pragma once

#include "sim/enforce/run/Types.h"
#include "sim/engine/Random.h"

namespace walkerscope::enforce {

class Interpreter;

using Arguments = std::vector<ScriptValue>;

/// Why a script cannot go on.
struct Fault : std::runtime_error {
    enum Kind {
        ScriptError, ///< As in the game, it ends the call that the engine made.
        NeedsAnswer, ///< A branch on an unknown.
        Limit,       ///< Also what we cannot run.
    };
    struct Call {
        std::string function;
        Site site;
    };

    Fault(Kind kind, const std::string& message, std::vector<Call> stack, bool isInGame)
        : std::runtime_error(message), kind(kind), stack(std::make_shared<std::vector<Call>>(std::move(stack))),
          isInGame(isInGame)
    {
    }

    Kind kind;
    std::shared_ptr<const std::vector<Call>> stack; ///< The innermost first.
    bool isInGame;                                  ///< In the game's own scripts.
    const Field* nullMember = nullptr;              ///< If the error is that this member of the running object is null.
};

/// What an interpreter asks of the machine that it runs on, and tells it.
class Host {
public:
    virtual ~Host() = default;

    /// What the user has given for a call or a value. `name` is like "Class.Method", where `type`, if it is not null,
    /// may stand for the class by any of its bases. `result` is null where its type is not known.
    virtual std::optional<ScriptValue> answer(std::string_view name, const RunType* type, const RunType* result) = 0;
    /// A script tests an unknown object against null.
    virtual bool assumeExists(std::string_view source) = 0;
    /// Whether the real world may have an object of that class where this one has none.
    virtual bool mayExistUnseen(const RunType& type) = 0;
    virtual sim::Random& random() = 0;

    virtual void onEngineCall(std::string_view name, std::span<const ScriptValue> arguments) = 0;
    virtual void onPrint(const std::string& text) = 0;
    /// Only for an object that has an attachment. It is told of every write, also of the value that was there.
    virtual void onWrite(Object& object, const Field& field, bool changed) = 0;
    virtual void onEnter(const Callable& callable) = 0;
    /// `delete` of an object that has an attachment. False leaves it to the interpreter.
    virtual bool onDelete(Object& object) = 0;
};

/// Is shown each statement before it runs.
class Tracer {
public:
    virtual ~Tracer() = default;
    virtual void onStatement(const Interpreter& interpreter) = 0;
};

} // namespace walkerscope::enforce
