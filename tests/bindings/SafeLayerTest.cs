// The safe layer of Nerve.cs. The sentry shouts with the volume noise(health) * boost, where health is 100, boost 2,
// and noise stands in as 1.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Nerve;
using static Expect;

sealed class SafeLayerTest : IDisposable
{
    static string exported, outpost;
    static byte[] editorsWords;

    readonly NerveWorld world;
    readonly NerveAgent sentry;
    NervePhase phase;
    double volume;
    long time;

    SafeLayerTest()
    {
        // Only the world holds the program.
        using (var program = NerveProgram.Load(exported))
            world = new NerveWorld(program);
        sentry = world.CreateAgent(world.Program.FindKind("sentry"), 7);
        world.Set(sentry, Fact("position"), new NerveVector(1, 2, 3));
        world.BindAction("shout", (ref NerveActionCall call) =>
        {
            phase = call.Phase;
            volume = call.Argument(0).Number;
            return NerveResult.Running;
        });
    }

    public void Dispose() => world.Dispose();
    NerveFact Fact(string name) => world.Program.FindFact(name);
    static NerveStatus StatusOf(Action action) => Throws<NerveException>(action).Status;

    NerveResult Tick()
    {
        world.Begin(time++);
        NerveResult result = world.Tick(sentry);
        world.End();
        return result;
    }

    NerveValue Read(string expression)
    {
        using (var watch = new NerveWatch(world.Program, expression))
            return world.Read(sentry, watch);
    }

    public void ErrorsHaveTheirStatusAndTheirCause()
    {
        True(Throws<NerveException>(() => NerveProgram.LoadFile("nulle pàrt.json")).Message.Contains("nulle pàrt"));
        Equal(StatusOf(() => NerveProgram.Load("{")), NerveStatus.ErrorInvalid);
        True(Throws<NerveException>(() => Read("helth")).Message.Contains("helth"));
        True(Throws<NerveException>(() => world.BindAction("whisper", null)).Message.Contains("whisper"));
        Equal(StatusOf(() => world.Set(sentry, Fact("health"), true)), NerveStatus.ErrorType);
        Equal(StatusOf(() => world.GetField(sentry, Fact("bag.weight"), -1)), NerveStatus.ErrorRange);
        Throws<ArgumentOutOfRangeException>(() => world.Tick(new[] { sentry }, 2));
        world.DestroyAgent(sentry);
        Equal(StatusOf(() => world.Save(sentry)), NerveStatus.ErrorStale);
    }

    public void ValuesOfEveryTypeGoInAndComeOut()
    {
        Equal(world.KindOf(sentry), world.Program.FindKind("sentry"));
        NerveValue angry = world.Program.FindMember("Mood", "énervé");
        Equal(world.Program.MemberName(angry), "énervé");
        Equal(angry.Member, 1u);
        world.Set(sentry, Fact("moods"), NerveValue.FromTags(angry));
        Equal(world.Get(sentry, Fact("moods")).Tags, 2ul);
        True(world.Get(sentry, Fact("awake")).Bool);
        world.Set(sentry, Fact("awake"), false);
        True(Read("not awake").Bool);
        Equal(world.Get(sentry, Fact("position")).Vector, new NerveVector(1, 2, 3));
        Equal(NerveValue.FromEntity(ulong.MaxValue - 1).Entity, ulong.MaxValue - 1);
        world.Set(sentry, Fact("bag"), 2);
        world.SetField(sentry, Fact("bag.weight"), 1, -4.5);
        var weights = new NerveValue[3];
        using (var watch = new NerveWatch(world.Program, "weight * 2", "bag"))
            Equal(world.Read(sentry, watch, weights), 2);
        True(weights[0].IsAbsent && double.IsNaN(weights[0].Number));
        Equal(weights[1].Number, -9);
        using (var watch = NerveWatch.At(world.Program, world.Program.FindKind("sentry"), "boost", site: 0))
            Equal(world.Read(sentry, watch).Number, 2);
    }

    public void CallbacksGetArgumentsAndGiveAnswersOutputsAndReasons()
    {
        NerveValue hoarse = world.Program.FindMember("Reason", "hoarse");
        world.BindQuery("noise", (ref NerveQueryCall call) => call.Argument(0).Number + call.Entity);
        world.BindAction("shout", (ref NerveActionCall call) =>
        {
            Equal(call.Name, "shout");
            True(call.Argument(2).IsAbsent && !call.MustEnd);
            call.SetOutput(0, call.Argument(0).Number + call.Argument(1).Vector.Z);
            call.SetReason(hoarse);
            return NerveResult.Failure;
        });
        var heard = new List<string>();
        world.BindTrace((ref NerveTraceEvent each) => heard.Add($"{each.Kind} {each.Node} {each.Name}"));
        world.TraceAgent(sentry);
        GC.Collect();
        Equal(Tick(), NerveResult.Failure);
        Equal(Read("heard").Number, (100 + 7) * 2 + 3);
        True(Read("failure_reason == hoarse").Bool);
        True(heard.Contains("Asked  noise") && heard.Contains("Acted shout shout"));

        world.BindQuery("noise", null);
        world.BindAction("shout", null);
        var events = new NerveTurnEvent[2];
        Equal(world.TakeTurn(sentry, 5, events), 1);
        Equal($"{events[0].Name} {events[0].Argument(0).Number} {events[0].Argument(1).Vector.Y}", "shout 2 2");
        Equal(world.TakeTurn(sentry, 6, null), 1);
    }

    public void ASoundCarriesACallAndWhatItIsAbout()
    {
        NerveAgent crier = world.CreateAgent(world.Program.FindKind("sentry"), 8);
        world.CreateAgent(world.Program.FindKind("thief"), 9);
        foreach (NerveAgent each in new[] { sentry, crier })
            world.Set(each, Fact("team"), world.Program.FindMember("Team", "guards"));
        world.WriteProp(crier, new NerveProp { Entity = 9, Status = NervePropStatus.Acknowledged });
        world.SetProp(crier, 9, Fact("position"), new NerveVector(50, 0, 0));
        NerveValue believed;
        True(!world.TryGetProp(sentry, 9, Fact("position"), out believed));
        var sound = new NerveSound { Source = crier, Radius = 20, Call = world.Program.FindEvent("alarm") };
        world.MakeSound(sound, new NerveValue[] { 4 }, new ulong[] { 9 });
        Tick();
        Equal(Read("alarm.level").Number, 4);
        True(world.TryGetProp(sentry, 9, Fact("position"), out believed) && believed.Vector.X == 50);
        var props = new NerveProp[4];
        Equal(world.Props(sentry, props), 2);
        Equal(props[0].Entity + props[1].Entity, 8ul + 9);
    }

    public void AnExceptionInACallbackWaitsForTheEndOfTheFrame()
    {
        world.BindQuery("noise", (ref NerveQueryCall call) => { throw new FormatException("deaf"); });
        world.Begin(0);
        Equal(world.Tick(sentry), NerveResult.Running);
        True(double.IsNaN(volume));
        Equal(Throws<FormatException>(world.End).Message, "deaf");

        world.BindQuery("noise", null);
        world.BindAction("shout", (ref NerveActionCall call) => { world.Dispose(); return NerveResult.Running; });
        world.Begin(1);
        Equal(world.Tick(sentry), NerveResult.Failure);
        Throws<InvalidOperationException>(world.End);

        world.BindAction("shout", (ref NerveActionCall call) => { call.SetOutput(1, 0); return NerveResult.Running; });
        Throws<ArgumentOutOfRangeException>(() => world.TakeTurn(sentry, 2, null));
        world.Begin(3);
        world.End();
    }

    public void AFrameMakesNoGarbage()
    {
        NerveFact health = Fact("health"), position = Fact("position");
        NerveAgent[] agents = { sentry };
        var results = new NerveResult[1];
        var props = new NerveProp[4];
        var events = new NerveTurnEvent[2];
        ulong[] about = { 7 };
        world.BindQuery("noise", (ref NerveQueryCall call) => call.Argument(0));
        world.BindTrace((ref NerveTraceEvent each) => each.Argument(0));
        world.TraceAgent(sentry);
        using (var watch = new NerveWatch(world.Program, "health"))
        using (var link = new NerveLink(world, capture: true))
        {
            Action frame = () =>
            {
                world.Set(sentry, health, world.Read(sentry, watch).Number + 1);
                world.Set(sentry, position, new NerveVector(time, 0, 0));
                world.MakeSound(new NerveSound { Source = sentry, Radius = 1 }, null, about);
                link.Update();
                world.TakeTurn(sentry, time, events);
                world.Begin(time++);
                world.Tick(agents, 1, results);
                world.Tick(sentry);
                world.End();
                world.Props(sentry, props);
            };
            frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 10000; ++i)
                frame();
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Equal(volume, (100 + 10001) * 2);
            Equal(results[0], NerveResult.Running);
            // The measure does see garbage.
            world.Save();
            True(GC.GetAllocatedBytesForCurrentThread() > before);
        }
    }

    public void AgentsTickOnSeveralThreads()
    {
        var volumes = new double[200];
        var agents = new NerveAgent[volumes.Length];
        for (uint i = 0; i < agents.Length; ++i)
            agents[i] = world.CreateAgent(world.Program.FindKind("sentry"), 100 + i);
        world.BindQuery("noise", (ref NerveQueryCall call) => call.Entity);
        world.BindAction("shout", (ref NerveActionCall call) =>
        {
            volumes[call.Entity - 100] = call.Argument(0).Number;
            return NerveResult.Success;
        });
        world.Begin(0);
        Parallel.ForEach(agents, each => world.Tick(each));
        world.End();
        True(volumes.SequenceEqual(Enumerable.Range(100, 200).Select(entity => entity * 2.0)));
    }

    public void SavesAndSnapshotsBringTheStateBack()
    {
        world.Set(sentry, Fact("moods"), NerveValue.FromTags(world.Program.FindMember("Mood", "énervé")));
        Tick();
        ulong hash = world.Hash();
        True(world.Save().Contains("énervé"));
        using (SafeLayerTest first = new SafeLayerTest(), second = new SafeLayerTest(), third = new SafeLayerTest())
        {
            first.world.Restore(world.Save());
            second.world.Restore(world.SaveBytes());
            True(first.world.Hash() == hash && second.world.Hash() == hash && first.phase == NervePhase.Resume);
            var told = new List<string>();
            NerveAgent copy = third.world.RestoreAgent(
                world.SaveBytes(sentry), saved => saved + 1,
                (ref NerveCarried it) => told.Add($"{it.Entity} {it.Name}"));
            NerveAgent found;
            True(third.world.TryFindAgent(8, out found) && found.Equals(copy) && !world.TryFindAgent(8, out found));
            True(told.Contains("8 heard"));
        }
        byte[] snapshot = world.Snapshot();
        world.Set(sentry, Fact("health"), 1);
        True(world.Hash() != hash);
        world.RollBack(snapshot);
        Equal(world.Hash(), hash);
    }

    public void AReloadKeepsTheCallbacksAndLetsTheOldProgramGo()
    {
        NerveProgram old = world.Program;
        using (NerveProgram changed = NerveProgram.Load(exported.Replace("\"value\": 2", "\"value\": 6")))
        using (NerveProgram declared = changed.Declare("{\"queries\": [{\"name\": \"smell\", \"type\": \"number\"}]}"))
            world.Reload(declared);
        Throws<ObjectDisposedException>(() => old.FindFact("health"));
        world.BindQuery("smell", (ref NerveQueryCall call) => 11);
        Tick();
        Equal(volume, 1 * 6);
        True(world.Program.FindQuery("smell").Id != 0);
    }

    public void AllMayBeDisposedOfInAnyOrderAndTwice()
    {
        var watch = new NerveWatch(world.Program, "health");
        var link = new NerveLink(world);
        Equal(StatusOf(() => new NerveLink(world)), NerveStatus.ErrorDuplicate);
        world.Program.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(() => link.Update());
        Throws<ObjectDisposedException>(() => world.Begin(0));
        Equal(watch.Type, NerveType.Number);
        True(world.Program.FindFact("health").Id != 0);
        watch.Dispose();
        watch.Dispose();
        link.Dispose();
        Throws<ObjectDisposedException>(() => Fact("health"));
    }

    public void ADirectorsEffectsAndJobsAreListed()
    {
        using (var program = NerveProgram.LoadFile(outpost))
        using (var other = new NerveWorld(program))
        {
            NerveAgent director = other.CreateAgent(program.FindKind("director"), 1);
            NerveAgent scout = other.CreateAgent(program.FindKind("scout"), 2);
            other.BindQuery("spots", (ref NerveQueryCall call) =>
            {
                True(call.AddPlace(new NerveVector(1, 0, 0)) && call.AddPlace(new NerveVector(6, 0, 0)));
                True(!call.AddPlace(new NerveVector(9, 0, 0)));
                return NerveValue.Absent;
            });
            var effects = new NerveEffect[2];
            Equal(other.Direct(director, 0, effects), 1);
            Equal($"{effects[0].Type} {effects[0].KindName} {effects[0].Position.Y} {effects[0].Node}",
                  "Spawn scout 5 send");

            True(other.PostJob(scout, program.FindJob("look"), new NerveValue[] { 8 }, 3));
            other.Set(scout, program.FindFact("position"), new NerveVector(0, 0, 0));
            // The claim is granted at the end of the first tick, and the search comes in the second.
            for (int now = 1; now <= 2; ++now)
            {
                other.Begin(now);
                other.Tick(scout);
                other.End();
            }
            var jobs = new NerveQueuedJob[2];
            Equal(other.Jobs(scout, jobs), 1);
            Equal($"{jobs[0].Name} {jobs[0].Priority} {jobs[0].Started} {jobs[0].Argument(0).Number}", "look 3 True 8");
            var places = new NervePlace[3];
            Equal(other.Places(scout, "perch", places), 2);
            Equal($"{places[0].RejectedBy} {places[1].RejectedBy} {places[1].Score.Number}", "far  6");
            var claims = new NerveClaim[2];
            Equal(other.Claims(claims), 1);
            Equal($"{claims[0].Holder} {claims[0].Name} {claims[0].Node}", "2 tower hold");
        }
    }

    sealed class Wire : INerveCarrier
    {
        public readonly MemoryStream sent = new MemoryStream();
        public Stream incoming = new MemoryStream();
        public int hangUps;

        public int Send(byte[] bytes, int count) { sent.Write(bytes, 0, count); return count; }
        public int Receive(byte[] buffer, int count) => incoming.Read(buffer, 0, count);
        public void HangUp() => ++hangUps;
    }

    public void TheLinkTakesAnEditOverTheGamesOwnWire()
    {
        var wire = new Wire();
        NerveProgram old = world.Program, given = null;
        var link = new NerveLink(world, program => given = program, capture: true);
        link.Name(7, "Zoë");
        link.Map(new[] { "##", ".~" });
        link.Carry(wire);
        Equal(link.Update(), NerveLinkState.Alone);
        Tick();
        wire.incoming = new MemoryStream(editorsWords);
        Equal(link.Update(), NerveLinkState.Attached);
        True(given == world.Program && given != old);
        Tick();
        Equal(volume, 1 * 6);
        link.Update();
        string sent = Encoding.UTF8.GetString(wire.sent.ToArray());
        True(sent.Contains("Zoë") && sent.Contains("##.~"));

        link.WriteCapture("été.nerve-capture");
        True(link.CopyCapture().SequenceEqual(File.ReadAllBytes("été.nerve-capture")));

        wire.incoming.Dispose();
        Throws<ObjectDisposedException>(() => link.Update());
        Equal(wire.hangUps, 1);
        link.Carry(null);
        Equal(link.Update(), NerveLinkState.Alone);
    }

    static void Main(string[] arguments)
    {
        exported = File.ReadAllText(arguments[0]);
        outpost = arguments[1];
        editorsWords = File.ReadAllBytes(arguments[2]);
        foreach (var test in typeof(SafeLayerTest).GetMethods())
            if (test.DeclaringType == typeof(SafeLayerTest) && test.Name != "Dispose")
                using (var fresh = new SafeLayerTest())
                {
                    Console.WriteLine(test.Name);
                    test.Invoke(fresh, null);
                }
    }
}
