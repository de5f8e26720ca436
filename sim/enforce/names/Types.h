#pragma once

#include "sim/enforce/names/Type.h"
#include "sim/enforce/names/UnknownNames.h"

#include <map>
#include <memory>
#include <set>

namespace walkerscope::enforce {

class Bindings;

/// The type system of one program, for lint and for runs. It makes each type, field and method when it is first asked
/// for, so it belongs to one thread.
class Types {
public:
    explicit Types(const Program& program);
    Types(const Types&) = delete;
    Types& operator=(const Types&) = delete;

    const Program& program() const { return m_program; }
    UnknownNames& unknownNames() { return m_unknownNames; }

    /// The language's own type of a kind from Any to Function.
    const Type& plain(Type::Kind kind) const { return *m_plain[kind]; }
    const Type& any() const { return plain(Type::Any); }
    /// The type of the literal `null`.
    const Type& null() const { return *m_null; }
    /// The type of a list in braces.
    const Type& list() const { return *m_list; }

    /// Null unless the name is a class, an enum, a typedef, a plain type or a parameter of the scope's template.
    const Type* find(std::string_view name, const Scope& scope = {});
    /// The type with that name, also if nothing declares it.
    const Type& named(std::string_view name) { return *resolve(TypeName{name}, {}).type; }
    TypeUse resolve(const TypeName& written, const Scope& scope) { return resolve(written, scope, 0); }
    TypeUse typeOf(const Variable& variable, const Scope& scope);
    const Type& fixedArrayOf(TypeUse item);
    /// The scope of a layer's own code. A template's parameters are left open.
    Scope scopeOf(const Class& layer);

    const Layout& layoutOf(const Type& type);
    /// The fields of an object, the base's first.
    const std::vector<const Field*>& fieldsOf(const Type& type);
    const NamedMembers& lookUp(const Type& type, std::string_view name);
    /// Null if the type has no such member.
    const Field* memberOf(const Type& type, std::string_view name) { return lookUp(type, name).field; }
    /// All methods with that name, the nearest first.
    const Callables& methodsOf(const Type& type, std::string_view name) { return lookUp(type, name).methods; }
    /// The methods with that name that a type of its kind has without declaring them, as an enum has those of int.
    const Callables& implicitMethodsOf(const Type& type, std::string_view name);
    /// The method that runs when `declared` is called on an object of the type; null if the type does not inherit it.
    const Callable* overrideOf(const Type& type, const Callable& declared);

    /// The global variable and functions with that name.
    const NamedMembers& lookUpGlobal(std::string_view name);
    const Field& fieldOf(const Variable& variable, const Scope& scope);
    const Callable& callableOf(const Function& function, const Scope& scope);
    /// The bindings of the callable's signature and body, which are kept.
    const Bindings& bindingsOf(const Callable& callable);

    /// Returns a copy of the text that lives as long as this object.
    std::string_view keep(std::string_view text);

private:
    TypeUse resolve(const TypeName& written, const Scope& scope, int depth);
    TypeUse resolveOutsideTemplate(const TypeName& written, const Scope& scope, int depth);
    Type::Kind kindOf(std::string_view name, const Class* declared) const;
    const Type& intern(Type::Kind kind, const std::string& name, const Class* declared, std::vector<TypeUse> arguments);
    Type& addType(Type::Kind kind, const std::string& name, const Class* declared);

    const Program& m_program;
    UnknownNames m_unknownNames{m_program};
    std::deque<Type> m_types;
    HashTable<std::string_view, const Type*> m_typesByName;
    HashTable<std::string_view, const Type*> m_found; ///< The results of find(), outside templates.
    HashTable<std::string_view, TypeUse> m_resolved;  ///< Names without template arguments.
    std::unordered_map<const Class*, const Type*> m_replacedClasses;
    std::array<const Type*, Type::Function + 1> m_plain{};
    const Type* m_null = nullptr;
    const Type* m_list = nullptr;
    HashTable<std::pair<const Function*, const Type*>, Callable> m_callables;
    HashTable<std::pair<const Variable*, const Type*>, Field> m_fields;
    HashTable<const Variable*, std::size_t> m_staticIndices;
    HashTable<std::pair<const Type*, std::string_view>, NamedMembers> m_members; ///< Only the names that were found.
    HashTable<std::string_view, NamedMembers> m_globals;
    std::vector<std::shared_ptr<const Bindings>> m_bindings; ///< By Callable::id.
    const NamedMembers m_noMembers;
    std::pmr::monotonic_buffer_resource m_names; ///< Holds the keys of the tables.
    std::set<std::string, std::less<>> m_texts;
};

} // namespace walkerscope::enforce
