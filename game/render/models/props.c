/* Looks up prop and fixture models by name. */
#include "render/models/props.h"

static const PropKind *find_kind(const PropKind *const *lists, Suggestion *names) {
    for (const PropKind *const *list = lists; *list; list++)
        for (const PropKind *kind = *list; kind->name; kind++)
            if (strcmp(kind->name, names->unknown_name) == 0)
                return kind;
    for (const PropKind *const *list = lists; *list; list++)
        for (const PropKind *kind = *list; kind->name; kind++)
            suggestion_add_candidate(names, kind->name);
    return nullptr;
}

const PropKind *prop_kind_find(Suggestion *names) {
    const PropKind *lists[] = {cargo_kinds, furniture_kinds, machine_kinds, structure_kinds,
                               nullptr};
    return find_kind(lists, names);
}

const PropKind *fixture_kind_find(Suggestion *names) {
    return find_kind((const PropKind *[]){fixture_kinds, nullptr}, names);
}
