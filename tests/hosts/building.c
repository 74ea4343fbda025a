#include "tests/hosts/building.h"

#include <math.h>

enum { spacing = 4, storey = 4, stairs = 3, stairsLength = 6, fenceX = 6, pillarCount = 4 };

static const double pillarRadius = 1.8;
static const double pillars[pillarCount][2] = {{14, 6}, {14, 10}, {18, 2}, {18, 14}};

static double lengths[waypoints][waypoints];
static int firstSteps[waypoints][waypoints];

NerveVector placeOf(int waypoint) {
    const int row = waypoint / columns % rows;
    const int level = waypoint / (columns * rows);
    const NerveVector place = {waypoint % columns * spacing, row * spacing, level * storey};
    return place;
}

double apart(NerveVector a, NerveVector b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

int waypointNear(NerveVector point) {
    int nearest = 0;
    for (int i = 1; i < waypoints; ++i)
        if (apart(placeOf(i), point) < apart(placeOf(nearest), point))
            nearest = i;
    return apart(placeOf(nearest), point) <= 3 ? nearest : noWaypoint;
}

static double edgeLength(int a, int b) {
    const bool level = placeOf(a).z == placeOf(b).z;
    if (level)
        return apart(placeOf(a), placeOf(b)) <= spacing ? apart(placeOf(a), placeOf(b)) : INFINITY;
    return a % (columns * rows) == stairs && b % (columns * rows) == stairs ? (double)stairsLength : INFINITY;
}

void planRoutes(void) {
    for (int a = 0; a < waypoints; ++a) {
        for (int b = 0; b < waypoints; ++b) {
            lengths[a][b] = edgeLength(a, b);
            firstSteps[a][b] = b;
        }
    }
    for (int via = 0; via < waypoints; ++via) {
        for (int a = 0; a < waypoints; ++a) {
            for (int b = 0; b < waypoints; ++b) {
                if (lengths[a][via] + lengths[via][b] < lengths[a][b]) {
                    lengths[a][b] = lengths[a][via] + lengths[via][b];
                    firstSteps[a][b] = firstSteps[a][via];
                }
            }
        }
    }
}

double walkLength(int from, int to) {
    return lengths[from][to];
}

int nextOnTheWay(int from, int to) {
    return firstSteps[from][to];
}

bool crossesFence(int from, int to) {
    return placeOf(from).z == 0 && (placeOf(from).x < fenceX) != (placeOf(to).x < fenceX);
}

bool canSee(NerveVector from, NerveVector to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    for (int i = 0; i < pillarCount && (dx != 0 || dy != 0); ++i) {
        const double along = ((pillars[i][0] - from.x) * dx + (pillars[i][1] - from.y) * dy) / (dx * dx + dy * dy);
        const double share = fmin(fmax(along, 0), 1);
        if (hypot(from.x + share * dx - pillars[i][0], from.y + share * dy - pillars[i][1]) < pillarRadius)
            return false;
    }
    return fabs(from.z - to.z) < storey / 2.0;
}

bool isBesidePillar(int waypoint) {
    for (int i = 0; i < pillarCount; ++i)
        if (hypot(placeOf(waypoint).x - pillars[i][0], placeOf(waypoint).y - pillars[i][1]) < 3)
            return true;
    return false;
}
