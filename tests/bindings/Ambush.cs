// app/c-example in C#: it prints what the party of the ambush example decides.
using System;
using Nerve;

static class Ambush
{
    // A character's index is its entity.
    static readonly string[] names =
        { "archer", "pike1", "pike2", "survivor", "dog", "zombie", "bandit", "thug", "pitbull", "acid" };
    static readonly string[] kinds =
        { "archer", "pikeman", "pikeman", "survivor", "dog", "zombie", "bandit", "thug", "pitbull", "acid_zombie" };
    static readonly int[] xs = { 62, 62, 62, 62, 67, 67, 77, 77, 77, 77 };
    static readonly int[] ys = { 13, 12, 14, 15, 13, 15, 10, 15, 11, 17 };
    const int PartySize = 4;

    static void Main(string[] arguments)
    {
        using (var program = NerveProgram.LoadFile(arguments[0]))
        using (var danger = new NerveWatch(program, "threat.danger"))
        using (var world = new NerveWorld(program, distance: NerveDistance.Tile))
        {
            NerveActionHandler attackOrThrow = (ref NerveActionCall call) =>
            {
                if (call.Phase == NervePhase.Abort)
                    return NerveResult.Success;
                Console.WriteLine("{0}: {1} {2}, {3}", names[call.Entity], call.Name, names[call.Argument(0).Entity],
                                  program.MemberName(call.Argument(1)));
                return NerveResult.Running;
            };
            world.BindAction("attack", attackOrThrow);
            world.BindAction("throw", attackOrThrow);
            world.BindAction("warn", (ref NerveActionCall call) =>
            {
                Console.WriteLine("{0}: warn", names[call.Entity]);
                return NerveResult.Success;
            });

            var agents = new NerveAgent[names.Length];
            for (uint i = 0; i < names.Length; ++i)
            {
                agents[i] = world.CreateAgent(program.FindKind(kinds[i]), i);
                NerveValue team = program.FindMember("Team", i < PartySize ? "party" : "raiders");
                world.Set(agents[i], program.FindFact("team"), team);
                world.Set(agents[i], program.FindFact("position"), new NerveVector(xs[i], ys[i], 0));
                world.Set(agents[i], program.FindFact("sight"), 40);
                world.Set(agents[i], program.FindFact("sight_angle"), 180);
            }

            world.Begin(0);
            world.Tick(agents, PartySize);
            world.End();

            for (int i = 0; i < PartySize; ++i)
                Console.WriteLine(FormattableString.Invariant(
                    $"{names[i]}: danger {world.Read(agents[i], danger).Number:F4}"));
        }
    }
}
