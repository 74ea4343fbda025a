#include "core/teamwork/take_theirs.h"

#include "core/project/project_file.h"
#include "core/teamwork/entries.h"
#include "core/teamwork/values.h"

namespace nerve::teamwork {
namespace {

struct Replacer {
    const Place& wanted;
    const Json& theirs;
    int count = 0;

    Json take() {
        ++count;
        return theirs;
    }

    Json members(const Place& owner, const Json& object) {
        Json result = Json::object();
        for (std::size_t i = 0; i < object.size(); ++i)
            result.append(object.keys()[i], member(owner, object.keys()[i], object.items()[i]));
        return result;
    }

    Json member(const Place& owner, const std::string& key, const Json& value) {
        const Place place = placeOfMember(owner, key);
        const Form form = Form::of(key, {&value});
        if (form.kind == Form::members)
            return members(place, value);
        if (form.kind != Form::records)
            return form.kind == Form::whole && place == wanted && !holdsMap(owner, key) ? take() : value;
        const Entries entries(&value, form);
        Json result = Json::array();
        for (const std::string& id : entries.ids()) {
            const Place own = placeOfRecord(owner, key, entries.nameOf(id));
            result.push(own == wanted && theirs.isObject() ? take() : members(own, *entries.find(id)));
        }
        return result;
    }
};

} // namespace

std::optional<Project> withTheirs(const Project& project, const Place& place, const Json& theirs) {
    if (theirs.isNull())
        return std::nullopt;
    Replacer replacer{place, theirs};
    const Json replaced = replacer.members({}, valueOf(project));
    return replacer.count == 1 ? readProject(writeJson(replaced)).value : std::nullopt;
}

} // namespace nerve::teamwork
