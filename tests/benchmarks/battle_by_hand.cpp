// The brain of battle_bench.cpp as a programmer would write it for this one game: structs, a uniform grid, constants.
#include "tests/benchmarks/battle.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace nerve::bench {
namespace {

constexpr double sightRange = 10;
constexpr double nearSight = 3;
constexpr double forgetAfter = 5;
constexpr std::size_t mostProps = 16;
constexpr double never = 1e6;
constexpr double instant = 0.001;

struct Prop {
    enum Status { seen, assumed, orphaned };

    std::uint32_t entity;
    Status status;
    int team;
    double since;
    double distance;
    Point position;
    double health;
    double speed;
    double armour;
    std::size_t weaponCount;
    std::array<Weapon, 2> weapons;

    void see(const Soldier& other) {
        status = seen;
        team = other.team;
        position = other.position;
        health = other.health;
        speed = other.speed;
        armour = other.armour;
        weaponCount = other.weaponCount;
        weapons = other.weapons;
    }
};

struct Mind {
    std::size_t count = 0;
    std::array<Prop, mostProps + 1> props;

    std::span<Prop> known() { return {props.data(), count}; }
    void forget(Prop* prop) { std::copy(prop + 1, props.data() + count--, prop); }
};

double lengthOf(Point vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}

struct Hit {
    double damage = 0;
    double range = 0;
};

struct Threat {
    double danger;
    double priority;
};

Threat threatOf(const Soldier& me, const Prop& him, double allies) {
    Hit his;
    for (const Weapon& weapon : std::span(him.weapons).first(him.weaponCount))
        if (const double damage = weapon.hitChance * weapon.damage * (1 - me.armour) * weapon.rate; damage > his.damage)
            his = {damage, weapon.range};
    Hit mine;
    for (const Weapon& weapon : std::span(me.weapons).first(me.weaponCount))
        if (const double damage = weapon.hitChance * weapon.damage * weapon.rate * (1 - him.armour);
            damage > mine.damage)
            mine = {damage, weapon.range};
    const auto closure = [&](double range, double speed) {
        return him.distance <= range ? 0 : std::min(never, (him.distance - range) / speed);
    };
    const double ourTime = std::clamp(
        closure(mine.range, me.speed) + std::min(never, him.health / mine.damage) / (1 + allies), instant, never);
    const double hisTime = closure(his.range, him.speed) + std::min(never, me.health / his.damage);
    const double killRate = hisTime >= never ? 0 : 1 / std::max(instant, hisTime);
    const bool isNear = him.distance <= 6 || him.distance < mine.range / 2 || him.distance < his.range / 2;
    return {ourTime * killRate, 10000 * (killRate * killRate) / ourTime + (isNear ? 1 : 0)};
}

class MindsByHand final : public Minds {
public:
    explicit MindsByHand(Field& field)
        : m_field(field), m_minds(field.soldiers.size()), m_columns(cellOf(field.side) + 2),
          m_starts(m_columns * m_columns + 1), m_placed(field.soldiers.size()) {}

    void notice() override {
        const auto indexOf = [&](Point at) { return cellOf(at.y) * m_columns + cellOf(at.x); };
        std::fill(m_starts.begin(), m_starts.end(), 0);
        for (const Soldier& soldier : m_field.soldiers)
            ++m_starts[indexOf(soldier.position)];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (std::uint32_t entity = 0; const Soldier& soldier : m_field.soldiers)
            m_placed[--m_starts[indexOf(soldier.position)]] = {soldier.position, entity++};
    }

    void think(std::int64_t time) override {
        for (std::uint32_t entity = 0; entity < m_minds.size(); ++entity) {
            keepUp(m_field.soldiers[entity], m_minds[entity], static_cast<double>(time));
            discover(entity, m_minds[entity]);
            decide(m_field.soldiers[entity], m_minds[entity]);
        }
    }

private:
    struct Placed {
        Point position;
        std::uint32_t entity;
    };

    // With an empty cell on each side.
    static std::size_t cellOf(double coordinate) { return static_cast<std::size_t>(coordinate / sightRange) + 1; }

    bool sees(const Soldier& me, Point point) const {
        const Point to = point - me.position;
        const double distance = lengthOf(to);
        return distance <= sightRange &&
               (distance <= nearSight ||
                to.x * me.facing.x + to.y * me.facing.y >= distance * lengthOf(me.facing) / 2) &&
               m_field.isClear(me.position, point);
    }

    void keepUp(const Soldier& me, Mind& mind, double now) const {
        for (Prop* prop = mind.props.data(); prop != mind.props.data() + mind.count;) {
            const Soldier& other = m_field.soldiers[prop->entity];
            if (sees(me, other.position)) {
                prop->see(other);
            } else if (prop->status == Prop::seen) {
                const bool mayBeThere = prop->position == other.position && !sees(me, prop->position);
                prop->status = mayBeThere ? Prop::assumed : Prop::orphaned;
                prop->since = now;
            } else if (prop->status == Prop::assumed && sees(me, prop->position)) {
                prop->status = Prop::orphaned;
                prop->since = now;
            }
            prop->distance = lengthOf(prop->position - me.position);
            if (prop->status != Prop::seen && now - prop->since >= forgetAfter)
                mind.forget(prop);
            else
                ++prop;
        }
    }

    void discover(std::uint32_t self, Mind& mind) {
        const Soldier& me = m_field.soldiers[self];
        m_newcomers.clear();
        for (std::size_t row = cellOf(me.position.y) - 1; row <= cellOf(me.position.y) + 1; ++row) {
            const std::size_t middle = row * m_columns + cellOf(me.position.x);
            for (const Placed& other :
                 std::span(&m_placed[0] + m_starts[middle - 1], &m_placed[0] + m_starts[middle + 2]))
                if (other.entity != self && sees(me, other.position) &&
                    std::ranges::find(mind.known(), other.entity, &Prop::entity) == mind.known().end())
                    m_newcomers.push_back(other.entity);
        }
        std::sort(m_newcomers.begin(), m_newcomers.end());
        for (const std::uint32_t entity : m_newcomers) {
            Prop& prop = mind.props[mind.count++];
            prop.entity = entity;
            prop.see(m_field.soldiers[entity]);
            prop.distance = lengthOf(prop.position - me.position);
            if (mind.count > mostProps)
                mind.forget(&*std::ranges::max_element(mind.known(), std::less_equal(), &Prop::distance));
        }
    }

    static void decide(Soldier& me, Mind& mind) {
        double allies = 0;
        for (const Prop& prop : mind.known())
            allies += prop.team == me.team && prop.distance <= 10 ? 1 : 0;
        struct Best {
            const Prop* prop = nullptr;
            double score = 0;

            void offer(const Prop& other, double its) { *this = its > score ? Best{&other, its} : *this; }
        };
        Best top;
        Best strike;
        Best closeIn;
        double danger = 0;
        for (const Prop& prop : mind.known()) {
            if (prop.team == me.team)
                continue;
            const Threat threat = threatOf(me, prop, allies);
            danger += threat.danger;
            top.offer(prop, threat.priority);
            const double urgency = std::min(threat.priority / 500, 1.0);
            if (prop.distance <= 2)
                strike.offer(prop, 2 * (urgency * (1 - 0.5 * std::min(prop.health / 100, 1.0))));
            closeIn.offer(prop, urgency * (1 - 0.9 * std::min(prop.distance / 10, 1.0)));
        }
        constexpr double wander = 0.3;
        if (danger > 1.5)
            me.walk(me.position - top.prop->position);
        else if (strike.score >= closeIn.score && strike.score >= wander)
            me.attack(strike.prop->entity);
        else
            me.walk(closeIn.score >= wander ? closeIn.prop->position - me.position : me.facing);
    }

    Field& m_field;
    std::vector<Mind> m_minds;
    std::size_t m_columns;
    std::vector<std::uint32_t> m_starts; // of each cell in m_placed
    std::vector<Placed> m_placed;
    std::vector<std::uint32_t> m_newcomers;
};

} // namespace

std::unique_ptr<Minds> mindsByHand(Field& field) {
    return std::make_unique<MindsByHand>(field);
}

} // namespace nerve::bench
