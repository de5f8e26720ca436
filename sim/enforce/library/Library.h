#pragma once

// The engine's calls that we implement, each with its declaration, so that scripts run without the game's own.

#include "sim/enforce/run/Interpreter.h"

namespace walkerscope::enforce {

struct NativeCall {
    Interpreter& interpreter;
    const Callable& callable;
    ScriptValue& self; ///< A string or a vector may be changed.
    Arguments& arguments;
    std::size_t given; ///< How many were given by place.

    /// Null where the game's declaration has fewer than ours.
    const ScriptValue& operator[](std::size_t place) const
    {
        static const ScriptValue none;
        return place < arguments.size() ? arguments[place] : none;
    }
    /// Sets an out parameter.
    void give(std::size_t place, ScriptValue value) const
    {
        if (place < arguments.size())
            arguments[place] = std::move(value);
    }
    /// Those from that place on, of a call that takes any number.
    Arguments rest(std::size_t first) const
    {
        const std::span all(arguments.data(), std::min(given, arguments.size()));
        return first < all.size() ? Arguments(all.begin() + static_cast<std::ptrdiff_t>(first), all.end())
                                  : Arguments();
    }
    /// Throws Fault if it is null, or unknown.
    Object& objectOf(const ScriptValue& value) const;
    Object& object() const { return objectOf(self); }
    /// The result where we do not know it.
    ScriptValue unknown() const
    {
        return interpreter.answerOrUnknown(callable.name, callable.scope.type, callable.result);
    }
    /// Replaces the items of an array, and gives their number.
    std::int32_t fill(std::size_t place, const Arguments& items) const;
};

struct Native {
    std::function<ScriptValue(NativeCall&)> run;
    /// Otherwise it is not run where an argument is unknown, and its result is unknown too.
    bool takesUnknowns = false;
};

class Library {
public:
    class ClassBuilder {
    public:
        /// `signature` is like "int Count()". It may be given more arguments than it declares.
        template <typename Run>
        ClassBuilder& add(std::string_view signature, Run run)
        {
            return bind(signature, {giving(std::move(run)), false});
        }
        template <typename Run>
        ClassBuilder& addForUnknowns(std::string_view signature, Run run)
        {
            return bind(signature, {giving(std::move(run)), true});
        }

    private:
        friend class Library;
        ClassBuilder(Library& library, std::string name) : m_library(library), m_name(std::move(name)) {}
        ClassBuilder& bind(std::string_view signature, Native native);

        template <typename Run>
        static auto giving(Run run)
        {
            return [run = std::move(run)](NativeCall& call) -> ScriptValue {
                if constexpr (std::is_void_v<decltype(run(call))>) {
                    run(call);
                    return {};
                } else {
                    return run(call);
                }
            };
        }

        Library& m_library;
        std::string m_name;
    };

    /// With the language's own: containers, strings, maths, types, printing, invokers and bit streams.
    Library();

    /// `heading` is like "array<Class T> : Managed", and `members` has any that need no native, in Enforce Script.
    ClassBuilder addClass(std::string_view heading, std::string_view members = {});
    ClassBuilder functions() { return {*this, {}}; }
    /// Enums, typedefs and classes without natives.
    void declare(std::string_view text) { m_classes[{}].second.append(text).push_back('\n'); }
    /// Once all are added.
    void finish();

    /// For a Program.
    Source source() const { return {m_script, Origin::Engine}; }
    /// By "Class.Method"; null if we lack it.
    const Native* find(std::string_view name) const;
    /// Of one of our constants or enums; null if we lack it.
    const Expression* valueOf(std::string_view owner, std::string_view name) const;

private:
    std::map<std::string, std::pair<std::string, std::string>> m_classes; ///< Heading and members, by name.
    std::map<std::string, Native, std::less<>> m_natives;
    std::shared_ptr<const Script> m_script;
};

void addContainers(Library& library);
void addStrings(Library& library);
void addMaths(Library& library);
void addReflection(Library& library);
void addBitStreams(Library& library);

/// Sets an item of a map.
void setItem(Interpreter& interpreter, Object& map, const ScriptValue& key, const ScriptValue& item);

} // namespace walkerscope::enforce
