// Nerve's runtime and live link for C#: Unity, Godot .NET, or any other host of .NET Standard 2.0.
//
// Put this file among your scripts, and the library nerve_native where your engine looks for plug-ins. Types have the
// names that nerve.h and nerve_link.h give them, and those headers document every call. NerveProgram, NerveWorld,
// NerveWatch and NerveLink are the safe layer; Native is the C API as it is.
//
// Errors. A call that fails throws a NerveException. An exception in a callback never reaches native code: the action
// fails or the answer is absent, and End() throws it once the frame is whole. Outside a frame, the call that ran the
// callback throws it.
// Ownership. Dispose of all four, in any order; there are no finalizers. A call struct is good only in its callback.
// Garbage. Only the calls and properties that take or give a string, or give an array, make any.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

// The library fills in the private fields of structs.
#pragma warning disable 169, 649

namespace Nerve
{
    // ---- Enumerations ----

    public enum NerveStatus
    {
        Ok, ErrorArgument, ErrorFile, ErrorInvalid, ErrorNotFound, ErrorStale, ErrorType, ErrorRange, ErrorPhase,
        ErrorMemory, ErrorDuplicate
    }

    public enum NerveType { Absent, Bool, Number, Member, Tags, Vector, Entity, Pending }
    public enum NerveDistance { OfProject, Straight, Tile }
    public enum NerveResult { Success, Failure, Running, Skipped }
    public enum NervePhase { Start, Update, Abort, Resume, WindDown }
    public enum NerveFaction { Friend, Enemy, Neutral }
    public enum NervePropStatus { Unacknowledged, Acknowledged, Assumed, Orphaned }
    public enum NerveEffectType { Spawn, PlaceItem, Despawn }
    public enum NerveCarry { Kept, Defaulted, Dropped, Restarted }
    public enum NerveLinkState { Alone, Attached, Paused }

    public enum NerveTraceKind
    {
        Ticked, Aborted, Appraised, Scored, Chosen, Acted, Asked, Fired, Posted, Unlocked, Assessed, Entered
    }

    // ---- Structs. Each has the layout of its namesake in C, with a byte for a bool, so none is converted. ----

    public struct NerveKind { public uint Id; }
    public struct NerveFact { public uint Id; }
    public struct NerveAction { public uint Id; }
    public struct NerveQuery { public uint Id; }
    public struct NerveEvent { public uint Id; }
    public struct NerveJob { public uint Id; }
    public struct NerveAgent { public uint Index, Generation; }

    public struct NerveVector
    {
        public double X, Y, Z;

        public NerveVector(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    /// <summary>The default is absent. Read as another type than its own, it gives false, NaN or none.</summary>
    public struct NerveValue
    {
        public NerveType Type;
        public uint Enumeration;
        long @as; // the union's first eight bytes, which only a vector goes beyond
        double y, z;

        public static NerveValue Absent => default(NerveValue);
        public static NerveValue Pending => new NerveValue { Type = NerveType.Pending };
        public static NerveValue FromEntity(ulong entity) => Native.nerve_entity(entity);
        public static NerveValue FromTags(params NerveValue[] members) => Native.nerve_tags(members, Raw.Size(members));

        public static implicit operator NerveValue(bool value) => Native.nerve_bool(value);
        public static implicit operator NerveValue(double value) => Native.nerve_number(value);
        public static implicit operator NerveValue(NerveVector value) => Native.nerve_vector(value.X, value.Y, value.Z);

        public bool IsAbsent => Type == NerveType.Absent;
        public bool Bool => Type == NerveType.Bool && (@as & 0xff) != 0;
        public double Number => Type == NerveType.Number ? BitConverter.Int64BitsToDouble(@as) : double.NaN;
        public uint Member => Type == NerveType.Member ? unchecked((uint)@as) : uint.MaxValue;
        public ulong Tags => Type == NerveType.Tags ? unchecked((ulong)@as) : 0;
        public ulong Entity => Type == NerveType.Entity ? unchecked((ulong)@as) : Native.NoEntity;

        public NerveVector Vector => Type == NerveType.Vector
            ? new NerveVector(BitConverter.Int64BitsToDouble(@as), y, z)
            : new NerveVector(double.NaN, double.NaN, double.NaN);

        // Word by word, because Marshal.PtrToStructure makes garbage.
        const int Size = 32;

        internal static NerveValue Read(IntPtr list, UIntPtr count, int index)
        {
            if (index < 0 || index >= (int)count)
                return Absent;
            IntPtr at = list + index * Size;
            return new NerveValue
            {
                Type = (NerveType)Marshal.ReadInt32(at),
                Enumeration = unchecked((uint)Marshal.ReadInt32(at, 4)),
                @as = Marshal.ReadInt64(at, 8),
                y = BitConverter.Int64BitsToDouble(Marshal.ReadInt64(at, 16)),
                z = BitConverter.Int64BitsToDouble(Marshal.ReadInt64(at, 24))
            };
        }

        internal void Write(IntPtr list, int count, int index)
        {
            if (list == IntPtr.Zero || index < 0 || index >= count)
                throw new ArgumentOutOfRangeException(nameof(index));
            IntPtr at = list + index * Size;
            Marshal.WriteInt32(at, (int)Type);
            Marshal.WriteInt32(at, 4, unchecked((int)Enumeration));
            Marshal.WriteInt64(at, 8, @as);
            Marshal.WriteInt64(at, 16, BitConverter.DoubleToInt64Bits(y));
            Marshal.WriteInt64(at, 24, BitConverter.DoubleToInt64Bits(z));
        }
    }

    /// <summary>An array of NERVE_MAX_ARGUMENTS values inside a struct.</summary>
    struct NerveArguments
    {
        NerveValue v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15;

        internal NerveValue At(UIntPtr count, int index)
        {
            switch (index < (int)count ? index : -1)
            {
                case 0: return v0;
                case 1: return v1;
                case 2: return v2;
                case 3: return v3;
                case 4: return v4;
                case 5: return v5;
                case 6: return v6;
                case 7: return v7;
                case 8: return v8;
                case 9: return v9;
                case 10: return v10;
                case 11: return v11;
                case 12: return v12;
                case 13: return v13;
                case 14: return v14;
                case 15: return v15;
                default: return NerveValue.Absent;
            }
        }
    }

    public struct NerveWorldConfig
    {
        public UIntPtr Size;
        public IntPtr Allocate, Release, AllocatorUser;
        public NerveDistance Distance;
        public ulong Seed;
    }

    public struct NerveActionCall
    {
        public NerveAgent Agent;
        public ulong Entity;
        public NerveAction Action;
        IntPtr name;
        public NervePhase Phase;
        public uint Node;
        IntPtr arguments;
        UIntPtr argumentCount;
        IntPtr outputs;
        UIntPtr outputCount;
        IntPtr reason;
        byte mustEnd;

        public string Name => Raw.Text(name);
        public int ArgumentCount => (int)argumentCount;
        public int OutputCount => (int)outputCount;
        public bool MustEnd => mustEnd != 0;
        /// <summary>Absent if there is no such argument, as at an abort.</summary>
        public NerveValue Argument(int index) => NerveValue.Read(arguments, argumentCount, index);
        public void SetOutput(int index, NerveValue value) => value.Write(outputs, OutputCount, index);
        public void SetReason(NerveValue member) => member.Write(reason, 1, 0);
    }

    public struct NerveQueryCall
    {
        public NerveAgent Agent;
        public ulong Entity;
        public NerveQuery Query;
        IntPtr name;
        IntPtr arguments;
        UIntPtr argumentCount;
        public NervePhase Phase;
        public ulong Ticket;
        IntPtr places;

        public string Name => Raw.Text(name);
        public int ArgumentCount => (int)argumentCount;
        public NerveValue Argument(int index) => NerveValue.Read(arguments, argumentCount, index);

        /// <summary>False once there is no more room.</summary>
        public bool AddPlace(NerveVector at, NerveValue[] fields = null) =>
            Raw.CheckBut(NerveStatus.ErrorRange, Native.nerve_add_place(ref this, at, fields, Raw.Size(fields)));
    }

    public struct NerveTurnEvent
    {
        IntPtr name;
        public NerveAction Action;
        public NerveEvent Event;
        public uint Node;
        public NervePhase Phase;
        public NerveResult Result;
        UIntPtr argumentCount;
        NerveArguments arguments;

        public string Name => Raw.Text(name);
        public int ArgumentCount => (int)argumentCount;
        public NerveValue Argument(int index) => arguments.At(argumentCount, index);
    }

    public struct NerveProp
    {
        public ulong Entity;
        public NerveFaction Faction;
        public NervePropStatus Status;
    }

    public struct NerveSound
    {
        public NerveAgent Source;
        public NerveVector Position;
        public double Radius, Muffling;
        public NerveEvent Call;
        public IntPtr Arguments; // NerveWorld.MakeSound() fills in these four
        public UIntPtr ArgumentCount;
        public IntPtr About;
        public UIntPtr AboutCount;
        public ulong Stimulus;
    }

    public struct NerveQueuedJob
    {
        public NerveJob Job;
        IntPtr name;
        public double Priority;
        public long PostedAt;
        byte started;
        UIntPtr argumentCount;
        NerveArguments arguments;

        public string Name => Raw.Text(name);
        public bool Started => started != 0;
        public int ArgumentCount => (int)argumentCount;
        public NerveValue Argument(int index) => arguments.At(argumentCount, index);
    }

    public struct NerveClaim
    {
        public ulong Holder;
        IntPtr name;
        public NerveValue Key;
        public uint Capacity;
        IntPtr graph, node;

        public string Name => Raw.Text(name);
        public string Graph => Raw.Text(graph);
        public string Node => Raw.Text(node);
    }

    public struct NerveEffect
    {
        public NerveEffectType Type;
        public NerveKind Kind;
        IntPtr kindName;
        public NerveValue Team;
        public NerveVector Position;
        public ulong Entity;
        IntPtr graph, node;

        public string KindName => Raw.Text(kindName);
        public string Graph => Raw.Text(graph);
        public string Node => Raw.Text(node);
    }

    public struct NerveWatchPlace
    {
        public NerveKind Kind;
        public uint Site;
        public IntPtr Assessment, Column;
    }

    public struct NervePlace
    {
        public NerveVector At;
        public NerveValue Score;
        IntPtr rejectedBy;
        byte waiting;

        public string RejectedBy => Raw.Text(rejectedBy);
        public bool Waiting => waiting != 0;
    }

    public struct NerveTraceEvent
    {
        public NerveTraceKind Kind;
        public NerveAgent Agent;
        public ulong Entity;
        IntPtr graph, node;
        public NerveResult Result;
        public NerveValue Base, Multiplier, Priority;
        public double Utility;
        byte vetoed;
        IntPtr reasoner;
        public int Row;
        public NerveValue Label;
        IntPtr name;
        public NervePhase Phase;
        IntPtr arguments;
        UIntPtr argumentCount;
        public uint Site;

        public string Graph => Raw.Text(graph);
        public string Node => Raw.Text(node);
        public bool Vetoed => vetoed != 0;
        public string Reasoner => Raw.Text(reasoner);
        public string Name => Raw.Text(name);
        public int ArgumentCount => (int)argumentCount;
        public NerveValue Argument(int index) => NerveValue.Read(arguments, argumentCount, index);
    }

    public struct NerveCarried
    {
        public NerveCarry How;
        public ulong Entity;
        IntPtr what, name, why;

        public string What => Raw.Text(what);
        public string Name => Raw.Text(name);
        public string Why => Raw.Text(why);
    }

    public struct NerveRestoreOptions { public IntPtr Remap, Report, User; }
    public struct NerveLinkCarrier { public IntPtr Send, Receive, HangUp, User; }

    public struct NerveLinkConfig
    {
        public UIntPtr Size;
        public byte Capture;
        public long KeepTime;
        public UIntPtr KeepBytes;
        public IntPtr Reloaded, User;
    }

    public struct NerveLinkMap
    {
        public uint Width, Height;
        public IntPtr Tiles;
        public NerveVector Origin;
        public double TileSize;
    }

    // ---- The safe layer ----

    public delegate NerveResult NerveActionHandler(ref NerveActionCall call);
    public delegate NerveValue NerveQueryHandler(ref NerveQueryCall call);
    public delegate void NerveTraceHandler(ref NerveTraceEvent heard);
    public delegate void NerveCarriedHandler(ref NerveCarried carried);

    public sealed class NerveException : Exception
    {
        public NerveStatus Status { get; }

        public NerveException(NerveStatus status, string detail = null)
            : base(string.IsNullOrEmpty(detail) ? Raw.Text(Native.nerve_status_text(status)) : detail)
        {
            Status = status;
        }
    }

    /// <summary>A loaded export. It stays in memory until its worlds and watches are disposed of too.</summary>
    public sealed class NerveProgram : IDisposable
    {
        IntPtr handle;
        int users = 1, disposed;

        internal NerveProgram(IntPtr owned) { handle = owned; }

        public IntPtr Handle => Raw.Alive(handle, nameof(NerveProgram));

        public static NerveProgram Load(string text) => Load(Encoding.UTF8.GetBytes(text));

        public static NerveProgram Load(byte[] bytes) =>
            Make((out IntPtr made, byte[] error) => Native.nerve_program_load(bytes, Raw.Size(bytes), out made, error));

        public static NerveProgram LoadFile(string path) =>
            Make((out IntPtr made, byte[] error) => Native.nerve_program_load_file(Raw.Utf8(path), out made, error));

        // The Id is 0 if there is no such name.
        public NerveKind FindKind(string name) => Native.nerve_find_kind(Handle, Raw.Utf8(name));
        public NerveFact FindFact(string name) => Native.nerve_find_fact(Handle, Raw.Utf8(name));
        public NerveAction FindAction(string name) => Native.nerve_find_action(Handle, Raw.Utf8(name));
        public NerveQuery FindQuery(string name) => Native.nerve_find_query(Handle, Raw.Utf8(name));
        public NerveEvent FindEvent(string name) => Native.nerve_find_event(Handle, Raw.Utf8(name));
        public NerveJob FindJob(string name) => Native.nerve_find_job(Handle, Raw.Utf8(name));

        public bool TryFindMember(string enumeration, string name, out NerveValue member)
        {
            member = NerveValue.Absent;
            return Raw.Found(Native.nerve_find_member(Handle, Raw.Utf8(enumeration), Raw.Utf8(name), out member));
        }

        public NerveValue FindMember(string enumeration, string name)
        {
            NerveValue member;
            if (!TryFindMember(enumeration, name, out member))
                throw new NerveException(NerveStatus.ErrorNotFound, enumeration + " has no member " + name);
            return member;
        }

        public string MemberName(NerveValue member) => Raw.Text(Native.nerve_member_name(Handle, member));

        // Each gives a new program, for NerveWorld.SwapProgram().
        public NerveProgram AddConsideration(string graph, string choice, string consideration) =>
            Make((out IntPtr made, byte[] error) => Native.nerve_program_add_consideration(
                Handle, Raw.Utf8(graph), Raw.Utf8(choice), Raw.Utf8(consideration), out made, error));

        public NerveProgram RemoveConsideration(string graph, string id) =>
            Make((out IntPtr made, byte[] error) =>
                Native.nerve_program_remove_consideration(Handle, Raw.Utf8(graph), Raw.Utf8(id), out made, error));

        public NerveProgram AddRule(string graph, string rules, string before, string nodes) =>
            Make((out IntPtr made, byte[] error) => Native.nerve_program_add_rule(
                Handle, Raw.Utf8(graph), Raw.Utf8(rules), Raw.Utf8(before), Raw.Utf8(nodes), out made, error));

        public NerveProgram RemoveRule(string graph, string id) =>
            Make((out IntPtr made, byte[] error) =>
                Native.nerve_program_remove_rule(Handle, Raw.Utf8(graph), Raw.Utf8(id), out made, error));

        /// <summary>Gives a new program, for NerveWorld.Reload().</summary>
        public NerveProgram Declare(string declarations) =>
            Make((out IntPtr made, byte[] error) =>
                Native.nerve_program_declare(Handle, Raw.Utf8(declarations), out made, error));

        public void Dispose()
        {
            if (Interlocked.Exchange(ref disposed, 1) == 0)
                Release();
        }

        internal NerveProgram Retain()
        {
            Interlocked.Increment(ref users);
            return this;
        }

        internal void Release()
        {
            if (Interlocked.Decrement(ref users) == 0)
                Native.nerve_program_destroy(Interlocked.Exchange(ref handle, IntPtr.Zero));
        }

        static NerveProgram Make(Raw.Maker make) => new NerveProgram(Raw.Make(make));
    }

    /// <summary>An expression that NerveWorld.Read() evaluates for any agent.</summary>
    public sealed class NerveWatch : IDisposable
    {
        readonly NerveProgram program;
        IntPtr handle;

        /// <summary>A deep one also knows the variables of graphs.</summary>
        public NerveWatch(NerveProgram program, string expression, string rows = null, bool deep = false)
            : this(program, (out IntPtr made, byte[] error) => deep
                ? Native.nerve_watch_create_deep(program.Handle, Raw.Utf8(expression), Raw.Utf8(rows), out made, error)
                : Native.nerve_watch_create(program.Handle, Raw.Utf8(expression), Raw.Utf8(rows), out made, error))
        {
        }

        NerveWatch(NerveProgram owner, Raw.Maker make)
        {
            handle = Raw.Make(make);
            program = owner.Retain();
        }

        /// <summary>With the names of one place in a kind's brain: a node's site, or an assessment.</summary>
        public static NerveWatch At(NerveProgram program, NerveKind kind, string expression, string rows = null,
                                    uint site = Native.NoSite, string assessment = null, string column = null)
        {
            using (Pin first = new Pin(Raw.Utf8(assessment)), second = new Pin(Raw.Utf8(column)))
            {
                var place = new NerveWatchPlace { Kind = kind, Site = site, Assessment = first.At, Column = second.At };
                return new NerveWatch(program, (out IntPtr made, byte[] error) => Native.nerve_watch_create_at(
                    program.Handle, ref place, Raw.Utf8(expression), Raw.Utf8(rows), out made, error));
            }
        }

        public IntPtr Handle => Raw.Alive(handle, nameof(NerveWatch));
        public NerveType Type => Native.nerve_watch_type(Handle);

        public void Dispose()
        {
            if (handle == IntPtr.Zero)
                return;
            Native.nerve_watch_destroy(handle);
            handle = IntPtr.Zero;
            program.Release();
        }
    }

    /// <summary>A call that fills an array gives how many there are, which may be more than it has room for.</summary>
    public sealed class NerveWorld : IDisposable
    {
        readonly Dictionary<string, Callback> callbacks = new Dictionary<string, Callback>();
        IntPtr handle;
        Exception thrown;
        internal NerveLink link;

        public NerveWorld(NerveProgram program, ulong seed = 0, NerveDistance distance = NerveDistance.OfProject)
        {
            var config = new NerveWorldConfig { Distance = distance, Seed = seed };
            config.Size = Raw.SizeOf<NerveWorldConfig>();
            Raw.Check(Native.nerve_world_create(program.Handle, ref config, out handle));
            Program = program.Retain();
        }

        public IntPtr Handle => Raw.Alive(handle, nameof(NerveWorld));
        /// <summary>The one that it runs now.</summary>
        public NerveProgram Program { get; private set; }

        /// <summary>Disposes of its link too. Calls no action.</summary>
        public void Dispose()
        {
            if (handle == IntPtr.Zero)
                return;
            Callback.RefuseInside(this);
            link?.Dispose();
            Native.nerve_world_destroy(handle);
            handle = IntPtr.Zero;
            foreach (Callback each in callbacks.Values)
                each.Dispose();
            callbacks.Clear();
            Program.Release();
        }

        // By name, as a binding outlasts the handles when the world is reloaded. Null unbinds.

        public void BindAction(string name, NerveActionHandler handler)
        {
            Callback callback = CallbackFor("action " + name);
            IntPtr function = handler == null ? IntPtr.Zero : Trampolines.Action;
            Raw.Check(Native.nerve_bind_action(Handle, Program.FindAction(name), function, callback.User), name);
            callback.Target = handler;
        }

        public void BindQuery(string name, NerveQueryHandler handler)
        {
            Callback callback = CallbackFor("query " + name);
            IntPtr function = handler == null ? IntPtr.Zero : Trampolines.Query;
            Raw.Check(Native.nerve_bind_query(Handle, Program.FindQuery(name), function, callback.User), name);
            callback.Target = handler;
        }

        public void BindTrace(NerveTraceHandler handler)
        {
            Callback callback = CallbackFor("trace");
            IntPtr function = handler == null ? IntPtr.Zero : Trampolines.Trace;
            Raw.Check(Native.nerve_bind_trace(Handle, function, callback.User));
            callback.Target = handler;
        }

        public void TraceAgent(NerveAgent agent, bool traced = true) =>
            Raw.Check(Native.nerve_trace_agent(Handle, agent, traced));

        public void TraceEntries(bool traced = true) => Raw.Check(Native.nerve_trace_entries(Handle, traced));

        // Agents and facts

        public NerveAgent CreateAgent(NerveKind kind, ulong entity)
        {
            NerveAgent agent;
            Raw.Check(Native.nerve_agent_create(Handle, kind, entity, out agent));
            return agent;
        }

        public bool TryFindAgent(ulong entity, out NerveAgent agent) =>
            Raw.Found(Native.nerve_find_agent(Handle, entity, out agent));

        public NerveKind KindOf(NerveAgent agent)
        {
            NerveKind kind;
            Raw.Check(Native.nerve_agent_kind(Handle, agent, out kind));
            return kind;
        }

        public void DestroyAgent(NerveAgent agent) => Finish(Native.nerve_agent_destroy(Handle, agent));

        public void Set(NerveAgent agent, NerveFact fact, NerveValue value) =>
            Raw.Check(Native.nerve_set(Handle, agent, fact, value));

        public void SetField(NerveAgent agent, NerveFact field, int row, NerveValue value) =>
            Raw.Check(Native.nerve_set_field(Handle, agent, field, Raw.Row(row), value));

        public void SetGraphVariable(NerveAgent agent, string name, NerveValue value) =>
            Raw.Check(Native.nerve_set_graph_variable(Handle, agent, Raw.Utf8(name), value), name);

        public NerveValue Get(NerveAgent agent, NerveFact fact)
        {
            NerveValue value;
            Raw.Check(Native.nerve_get(Handle, agent, fact, out value));
            return value;
        }

        public NerveValue GetField(NerveAgent agent, NerveFact field, int row)
        {
            NerveValue value;
            Raw.Check(Native.nerve_get_field(Handle, agent, field, Raw.Row(row), out value));
            return value;
        }

        public void PostEvent(NerveAgent agent, NerveEvent posted, NerveValue[] arguments = null) =>
            Raw.Check(Native.nerve_post_event(Handle, agent, posted, arguments, Raw.Size(arguments)));

        /// <summary>False if the queue is full, or the brain has no way to do the job.</summary>
        public bool PostJob(NerveAgent agent, NerveJob job, NerveValue[] arguments = null,
                            NerveValue priority = default(NerveValue)) =>
            Raw.CheckBut(NerveStatus.ErrorRange,
                         Native.nerve_post_job(Handle, agent, job, priority, arguments, Raw.Size(arguments)));

        public void BindSlot(NerveAgent agent, string slot, string graph) =>
            Raw.Check(Native.nerve_bind_slot(Handle, agent, Raw.Utf8(slot), Raw.Utf8(graph)), slot);

        // Ticks

        public void Begin(long time) => Raw.Check(Native.nerve_begin(Handle, time));

        public NerveResult Tick(NerveAgent agent)
        {
            NerveResult result;
            Raw.Check(Native.nerve_tick(Handle, agent, out result));
            return result;
        }

        /// <summary>Ticks the first `count` agents.</summary>
        public void Tick(NerveAgent[] agents, int count, NerveResult[] results = null)
        {
            if (count < 0 || count > agents.Length || (results != null && count > results.Length))
                throw new ArgumentOutOfRangeException(nameof(count));
            Raw.Check(Native.nerve_tick_many(Handle, agents, (UIntPtr)count, results));
        }

        public void End() => Finish(Native.nerve_end(Handle));

        public int TakeTurn(NerveAgent agent, long time, NerveTurnEvent[] events)
        {
            UIntPtr count;
            NerveStatus status = Native.nerve_take_turn(Handle, agent, time, events, Raw.Size(events), out count);
            Finish(status == NerveStatus.ErrorRange && count != UIntPtr.Zero ? NerveStatus.Ok : status);
            return (int)count;
        }

        public void TickTeam(NerveAgent teamBrain, long time) =>
            Finish(Native.nerve_tick_team(Handle, teamBrain, time));

        public int Direct(NerveAgent director, long time, NerveEffect[] effects)
        {
            UIntPtr count;
            Finish(Native.nerve_direct(Handle, director, time, effects, Raw.Size(effects), out count));
            return (int)count;
        }

        public void SwitchRule(NerveAgent director, string graph, string rule, bool on) =>
            Raw.Check(Native.nerve_switch_rule(Handle, director, Raw.Utf8(graph), Raw.Utf8(rule), on), rule);

        // Perception

        public int Props(NerveAgent agent, NerveProp[] props)
        {
            UIntPtr count;
            Raw.Check(Native.nerve_props(Handle, agent, props, Raw.Size(props), out count));
            return (int)count;
        }

        /// <summary>A fact as the agent believes it; false if it has no prop of the entity.</summary>
        public bool TryGetProp(NerveAgent agent, ulong entity, NerveFact fact, out NerveValue value, int row = 0) =>
            Raw.Found(Native.nerve_prop_get(Handle, agent, entity, fact, Raw.Row(row), out value));

        public void WriteProp(NerveAgent agent, NerveProp prop) =>
            Raw.Check(Native.nerve_prop_write(Handle, agent, prop));

        public void SetProp(NerveAgent agent, ulong entity, NerveFact fact, NerveValue value, int row = 0) =>
            Raw.Check(Native.nerve_prop_set(Handle, agent, entity, fact, Raw.Row(row), value));

        public void TellProp(NerveAgent teller, NerveAgent listener, ulong entity) =>
            Raw.Check(Native.nerve_prop_tell(Handle, teller, listener, entity));

        public void Notice(NerveAgent agent, ulong id, NerveVector position, NerveEvent what = default(NerveEvent)) =>
            Raw.Check(Native.nerve_notice(Handle, agent, id, position, what));

        public void PassThrough(NerveAgent agent, NerveVector point) =>
            Raw.Check(Native.nerve_pass_through(Handle, agent, point));

        public void MakeSound(NerveSound sound, NerveValue[] arguments = null, ulong[] about = null)
        {
            using (Pin first = new Pin(arguments), second = new Pin(about))
            {
                sound.Arguments = first.At;
                sound.ArgumentCount = Raw.Size(arguments);
                sound.About = second.At;
                sound.AboutCount = Raw.Size(about);
                Finish(Native.nerve_make_sound(Handle, ref sound));
            }
        }

        // Reading decisions

        /// <summary>Of a watch with rows, the first; absent if there is none.</summary>
        public NerveValue Read(NerveAgent agent, NerveWatch watch)
        {
            NerveValue value = NerveValue.Absent;
            UIntPtr count;
            Raw.Check(Native.nerve_watch_read(Handle, agent, watch.Handle, ref value, (UIntPtr)1, out count));
            return value;
        }

        public int Read(NerveAgent agent, NerveWatch watch, NerveValue[] values)
        {
            UIntPtr count;
            Raw.Check(Native.nerve_watch_read(Handle, agent, watch.Handle, values, Raw.Size(values), out count));
            return (int)count;
        }

        public int Jobs(NerveAgent agent, NerveQueuedJob[] jobs)
        {
            UIntPtr count;
            Raw.Check(Native.nerve_jobs(Handle, agent, jobs, Raw.Size(jobs), out count));
            return (int)count;
        }

        public int Claims(NerveClaim[] claims)
        {
            UIntPtr count;
            Raw.Check(Native.nerve_claims(Handle, claims, Raw.Size(claims), out count));
            return (int)count;
        }

        public int Places(NerveAgent agent, string assessment, NervePlace[] places)
        {
            UIntPtr count;
            Raw.Check(Native.nerve_places(Handle, agent, Raw.Utf8(assessment), places, Raw.Size(places), out count),
                      assessment);
            return (int)count;
        }

        // Saving, reloading and rewinding

        public string Save() => Encoding.UTF8.GetString(Raw.Fetch(
            (byte[] to, UIntPtr room, out UIntPtr size) => Native.nerve_world_save(Handle, to, room, out size)));

        public string Save(NerveAgent agent) => Encoding.UTF8.GetString(Raw.Fetch(
            (byte[] to, UIntPtr room, out UIntPtr size) => Native.nerve_agent_save(Handle, agent, to, room, out size)));

        public byte[] SaveBytes() => Raw.Fetch(
            (byte[] to, UIntPtr room, out UIntPtr size) => Native.nerve_world_save_bytes(Handle, to, room, out size));

        public byte[] SaveBytes(NerveAgent agent) => Raw.Fetch((byte[] to, UIntPtr room, out UIntPtr size) =>
            Native.nerve_agent_save_bytes(Handle, agent, to, room, out size));

        public void Restore(string saved, Func<ulong, ulong> remap = null, NerveCarriedHandler report = null) =>
            Restore(Encoding.UTF8.GetBytes(saved), remap, report);

        public void Restore(byte[] saved, Func<ulong, ulong> remap = null, NerveCarriedHandler report = null) =>
            Carry(remap, report, (ref NerveRestoreOptions options, byte[] error) =>
                Native.nerve_world_restore_with(Handle, saved, Raw.Size(saved), ref options, error));

        public NerveAgent RestoreAgent(string saved, Func<ulong, ulong> remap = null,
                                       NerveCarriedHandler report = null) =>
            RestoreAgent(Encoding.UTF8.GetBytes(saved), remap, report);

        public NerveAgent RestoreAgent(byte[] saved, Func<ulong, ulong> remap = null, NerveCarriedHandler report = null)
        {
            NerveAgent agent = default(NerveAgent);
            Carry(remap, report, (ref NerveRestoreOptions options, byte[] error) =>
                Native.nerve_agent_restore_with(Handle, saved, Raw.Size(saved), ref options, out agent, error));
            return agent;
        }

        /// <summary>Moves to another export of the project. Find your handles and make your watches anew.</summary>
        public void Reload(NerveProgram program, NerveCarriedHandler report = null) =>
            Carry(null, report, (ref NerveRestoreOptions options, byte[] error) =>
            {
                NerveStatus status = Native.nerve_world_reload(Handle, program.Handle, ref options, error);
                if (status == NerveStatus.Ok)
                    Hold(program);
                return status;
            });

        public void SwapProgram(NerveProgram program)
        {
            NerveStatus status = Native.nerve_world_swap_program(Handle, program.Handle);
            if (status == NerveStatus.Ok)
                Hold(program);
            Finish(status);
        }

        public ulong Hash()
        {
            ulong hash;
            Raw.Check(Native.nerve_world_hash(Handle, out hash));
            return hash;
        }

        public byte[] Snapshot() => Raw.Fetch(
            (byte[] to, UIntPtr room, out UIntPtr size) => Native.nerve_world_snapshot(Handle, to, room, out size));

        public void RollBack(byte[] snapshot) =>
            Raw.Check(Native.nerve_world_roll_back(Handle, snapshot, Raw.Size(snapshot)));

        internal void Hold(NerveProgram program)
        {
            NerveProgram old = Program;
            Program = program.Retain();
            old.Release();
        }

        // Agents may be ticked on several threads; the first exception counts.
        internal void Defer(Exception exception) => Interlocked.CompareExchange(ref thrown, exception, null);

        // Ends a call that may have run callbacks.
        internal void Finish(NerveStatus status, byte[] error = null)
        {
            Exception exception = Interlocked.Exchange(ref thrown, null);
            if (exception != null)
                ExceptionDispatchInfo.Capture(exception).Throw();
            Raw.Check(status, error);
        }

        Callback CallbackFor(string key)
        {
            Raw.Alive(handle, nameof(NerveWorld));
            Callback callback;
            if (!callbacks.TryGetValue(key, out callback))
                callbacks.Add(key, callback = new Callback(this));
            return callback;
        }

        delegate NerveStatus Carrying(ref NerveRestoreOptions options, byte[] error);

        void Carry(Func<ulong, ulong> remap, NerveCarriedHandler report, Carrying call)
        {
            using (var callback = new Callback(this) { Target = Tuple.Create(remap, report) })
            {
                var options = new NerveRestoreOptions
                {
                    Remap = remap == null ? IntPtr.Zero : Trampolines.Remap,
                    Report = report == null ? IntPtr.Zero : Trampolines.Report,
                    User = callback.User
                };
                var error = new byte[Native.ErrorSize];
                Finish(call(ref options, error), error);
            }
        }
    }

    /// <summary>A stream of bytes whose far end the game joins to the editor's port. No call may wait.</summary>
    public interface INerveCarrier
    {
        // Each gives how many of the first `count` bytes it took or filled in; or -1 if the connection has ended.
        int Send(byte[] bytes, int count);
        int Receive(byte[] buffer, int count);
        void HangUp();
    }

    /// <summary>The live link to the editor, and captures.</summary>
    public sealed class NerveLink : IDisposable
    {
        readonly NerveWorld world;
        readonly Action<NerveProgram> reloaded;
        readonly Callback callback;
        readonly byte[] buffer = new byte[16384];
        internal INerveCarrier carrier;
        IntPtr handle;

        /// <summary>`reloaded` hears that the world has moved to an edit, whose program the world disposes of.
        /// Without it, edits are refused.</summary>
        public NerveLink(NerveWorld world, Action<NerveProgram> reloaded = null, bool capture = false,
                         long keepTime = 0, ulong keepBytes = 0)
        {
            IntPtr owner = world.Handle;
            var config = new NerveLinkConfig
            {
                Size = Raw.SizeOf<NerveLinkConfig>(),
                Capture = (byte)(capture ? 1 : 0),
                KeepTime = keepTime,
                KeepBytes = (UIntPtr)keepBytes,
                Reloaded = reloaded == null ? IntPtr.Zero : Trampolines.Reloaded
            };
            this.world = world;
            this.reloaded = reloaded;
            callback = new Callback(world) { Target = this };
            config.User = callback.User;
            NerveStatus status = Native.nerve_link_create(owner, ref config, out handle);
            if (status != NerveStatus.Ok)
                callback.Dispose();
            Raw.Check(status);
            world.link = this;
        }

        public IntPtr Handle => Raw.Alive(handle, nameof(NerveLink));

        public void Name(ulong entity, string name) =>
            Raw.Check(Native.nerve_link_name(Handle, entity, Raw.Utf8(name)));

        /// <summary>Rows of equal length: '#' is a wall, '~' water, and anything else floor.</summary>
        public void Map(string[] rows, NerveVector origin = default(NerveVector), double tileSize = 1)
        {
            int width = rows.Length == 0 ? 0 : rows[0].Length;
            if (Array.Exists(rows, row => row.Length != width))
                throw new ArgumentException("The rows differ in length.", nameof(rows));
            byte[] tiles = Array.ConvertAll(string.Concat(rows).ToCharArray(), tile => (byte)(tile < 128 ? tile : '.'));
            using (var pin = new Pin(tiles))
            {
                var map = new NerveLinkMap
                {
                    Width = (uint)width, Height = (uint)rows.Length,
                    Tiles = pin.At, Origin = origin, TileSize = tileSize
                };
                Raw.Check(Native.nerve_link_map(Handle, ref map));
            }
        }

        /// <summary>With 0, at the editor's usual port.</summary>
        public void Connect(ushort port = 0) => world.Finish(Native.nerve_link_connect(Handle, port));

        /// <summary>In place of Connect(). With null, the link has no editor any more.</summary>
        public void Carry(INerveCarrier next)
        {
            var functions = new NerveLinkCarrier
            {
                Send = Trampolines.Send, Receive = Trampolines.Receive, HangUp = Trampolines.HangUp,
                User = callback.User
            };
            NerveStatus status = Native.nerve_link_carry(Handle, next == null ? null : new[] { functions });
            if (status == NerveStatus.Ok)
                carrier = next;
            world.Finish(status);
        }

        public NerveLinkState Update()
        {
            NerveLinkState state = Native.nerve_link_update(Handle);
            world.Finish(NerveStatus.Ok);
            return state;
        }

        public void WriteCapture(string path)
        {
            var error = new byte[Native.ErrorSize];
            Raw.Check(Native.nerve_link_write_capture(Handle, Raw.Utf8(path), error), error);
        }

        public byte[] CopyCapture() => Raw.Fetch(
            (byte[] to, UIntPtr room, out UIntPtr size) => Native.nerve_link_copy_capture(Handle, to, room, out size));

        public void Dispose()
        {
            if (handle == IntPtr.Zero)
                return;
            Callback.RefuseInside(world);
            Native.nerve_link_destroy(handle);
            handle = IntPtr.Zero;
            callback.Dispose();
            world.link = null;
        }

        internal int Send(IntPtr bytes, UIntPtr size)
        {
            int count = (int)Math.Min((ulong)size, (ulong)buffer.Length);
            Marshal.Copy(bytes, buffer, 0, count);
            int taken = carrier.Send(buffer, count);
            return taken > count ? -1 : Math.Max(taken, -1);
        }

        internal int Receive(IntPtr bytes, UIntPtr capacity)
        {
            int count = (int)Math.Min((ulong)capacity, (ulong)buffer.Length);
            int filled = carrier.Receive(buffer, count);
            if (filled < 0 || filled > count)
                return -1;
            Marshal.Copy(buffer, 0, bytes, filled);
            return filled;
        }

        internal void TakeOver(IntPtr owned)
        {
            using (var program = new NerveProgram(owned))
                world.Hold(program);
            reloaded(world.Program);
        }
    }

    // ---- Between the two layers ----

    // What a `user` pointer leads to.
    sealed class Callback : IDisposable
    {
        [ThreadStatic] static NerveWorld calling;
        readonly NerveWorld world;
        GCHandle self;
        internal object Target;

        internal Callback(NerveWorld owner)
        {
            world = owner;
            self = GCHandle.Alloc(this);
        }

        internal IntPtr User => GCHandle.ToIntPtr(self);

        public void Dispose() => self.Free();

        // Native code would go on with what has been freed.
        internal static void RefuseInside(NerveWorld world)
        {
            if (calling == world)
                throw new InvalidOperationException("A callback cannot dispose of its own world or link.");
        }

        // Lasts while a trampoline runs.
        internal struct Visit : IDisposable
        {
            readonly Callback callback;
            readonly NerveWorld outer;

            internal Visit(IntPtr user)
            {
                callback = (Callback)GCHandle.FromIntPtr(user).Target;
                outer = calling;
                calling = callback.world;
            }

            internal T Target<T>() => (T)callback.Target;
            internal void Defer(Exception exception) => callback.world.Defer(exception);
            public void Dispose() => calling = outer;
        }
    }

    // IL2CPP and Mono's AOT compiler know this attribute by its name alone.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    // Code that is compiled ahead of time can give only static methods to native code.
    static class Trampolines
    {
        static readonly List<object> kept = new List<object>(); // a pointer dies with its delegate

        internal static readonly IntPtr Action = Keep<Native.ActionFn>(OnAction);
        internal static readonly IntPtr Query = Keep<Native.QueryFn>(OnQuery);
        internal static readonly IntPtr Trace = Keep<Native.TraceFn>(OnTrace);
        internal static readonly IntPtr Remap = Keep<Native.RemapFn>(OnRemap);
        internal static readonly IntPtr Report = Keep<Native.ReportFn>(OnReport);
        internal static readonly IntPtr Reloaded = Keep<Native.ReloadedFn>(OnReloaded);
        internal static readonly IntPtr Send = Keep<Native.TransferFn>(OnSend);
        internal static readonly IntPtr Receive = Keep<Native.TransferFn>(OnReceive);
        internal static readonly IntPtr HangUp = Keep<Native.HangUpFn>(OnHangUp);

        static IntPtr Keep<T>(T function) where T : class
        {
            kept.Add(function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }

        [MonoPInvokeCallback(typeof(Native.ActionFn))]
        static NerveResult OnAction(IntPtr user, ref NerveActionCall call)
        {
            using (var visit = new Callback.Visit(user))
                try { return visit.Target<NerveActionHandler>()(ref call); }
                catch (Exception exception) { visit.Defer(exception); }
            return NerveResult.Failure;
        }

        [MonoPInvokeCallback(typeof(Native.QueryFn))]
        static NerveValue OnQuery(IntPtr user, ref NerveQueryCall call)
        {
            using (var visit = new Callback.Visit(user))
                try { return visit.Target<NerveQueryHandler>()(ref call); }
                catch (Exception exception) { visit.Defer(exception); }
            return NerveValue.Absent;
        }

        [MonoPInvokeCallback(typeof(Native.TraceFn))]
        static void OnTrace(IntPtr user, ref NerveTraceEvent heard)
        {
            using (var visit = new Callback.Visit(user))
                try { visit.Target<NerveTraceHandler>()(ref heard); }
                catch (Exception exception) { visit.Defer(exception); }
        }

        [MonoPInvokeCallback(typeof(Native.RemapFn))]
        static ulong OnRemap(IntPtr user, ulong saved)
        {
            using (var visit = new Callback.Visit(user))
                try { return visit.Target<Tuple<Func<ulong, ulong>, NerveCarriedHandler>>().Item1(saved); }
                catch (Exception exception) { visit.Defer(exception); }
            return saved;
        }

        [MonoPInvokeCallback(typeof(Native.ReportFn))]
        static void OnReport(IntPtr user, ref NerveCarried carried)
        {
            using (var visit = new Callback.Visit(user))
                try { visit.Target<Tuple<Func<ulong, ulong>, NerveCarriedHandler>>().Item2(ref carried); }
                catch (Exception exception) { visit.Defer(exception); }
        }

        [MonoPInvokeCallback(typeof(Native.ReloadedFn))]
        static void OnReloaded(IntPtr user, IntPtr program)
        {
            using (var visit = new Callback.Visit(user))
                try { visit.Target<NerveLink>().TakeOver(program); }
                catch (Exception exception) { visit.Defer(exception); }
        }

        [MonoPInvokeCallback(typeof(Native.TransferFn))]
        static IntPtr OnSend(IntPtr user, IntPtr bytes, UIntPtr size)
        {
            using (var visit = new Callback.Visit(user))
                try { return (IntPtr)visit.Target<NerveLink>().Send(bytes, size); }
                catch (Exception exception) { visit.Defer(exception); }
            return (IntPtr)(-1);
        }

        [MonoPInvokeCallback(typeof(Native.TransferFn))]
        static IntPtr OnReceive(IntPtr user, IntPtr bytes, UIntPtr size)
        {
            using (var visit = new Callback.Visit(user))
                try { return (IntPtr)visit.Target<NerveLink>().Receive(bytes, size); }
                catch (Exception exception) { visit.Defer(exception); }
            return (IntPtr)(-1);
        }

        [MonoPInvokeCallback(typeof(Native.HangUpFn))]
        static void OnHangUp(IntPtr user)
        {
            using (var visit = new Callback.Visit(user))
                try { visit.Target<NerveLink>().carrier?.HangUp(); }
                catch (Exception exception) { visit.Defer(exception); }
        }
    }

    // Keeps an array, which may be null, in its place while a struct points to it.
    struct Pin : IDisposable
    {
        readonly IntPtr handle;

        internal Pin(Array array)
        {
            handle = array == null ? IntPtr.Zero : GCHandle.ToIntPtr(GCHandle.Alloc(array, GCHandleType.Pinned));
        }

        internal IntPtr At => handle == IntPtr.Zero ? handle : GCHandle.FromIntPtr(handle).AddrOfPinnedObject();

        public void Dispose()
        {
            if (handle != IntPtr.Zero)
                GCHandle.FromIntPtr(handle).Free();
        }
    }

    // Text, sizes and errors, as the C API has them.
    static class Raw
    {
        internal delegate NerveStatus Maker(out IntPtr made, byte[] error);
        internal delegate NerveStatus Filler(byte[] buffer, UIntPtr capacity, out UIntPtr size);

        internal static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        internal static UIntPtr Size(Array array) => (UIntPtr)(array == null ? 0 : array.Length);
        internal static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf(typeof(T));
        internal static uint Row(int row) => unchecked((uint)row); // a negative one is then out of range

        internal static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero)
                return null;
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0)
                ++length;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        internal static IntPtr Alive(IntPtr handle, string owner)
        {
            if (handle == IntPtr.Zero)
                throw new ObjectDisposedException(owner);
            return handle;
        }

        internal static void Check(NerveStatus status, byte[] error = null)
        {
            if (status != NerveStatus.Ok)
                throw new NerveException(
                    status, error == null ? null : Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0)));
        }

        internal static void Check(NerveStatus status, string name)
        {
            if (status != NerveStatus.Ok)
                throw new NerveException(status, name + ": " + Text(Native.nerve_status_text(status)));
        }

        // False for the one failure that is to be expected.
        internal static bool CheckBut(NerveStatus expected, NerveStatus status)
        {
            if (status != expected)
                Check(status);
            return status != expected;
        }

        internal static bool Found(NerveStatus status) => CheckBut(NerveStatus.ErrorNotFound, status);

        internal static IntPtr Make(Maker make)
        {
            IntPtr made;
            var error = new byte[Native.ErrorSize];
            Check(make(out made, error), error);
            return made;
        }

        internal static byte[] Fetch(Filler fill)
        {
            UIntPtr size;
            CheckBut(NerveStatus.ErrorRange, fill(null, UIntPtr.Zero, out size));
            var bytes = new byte[(int)size];
            Check(fill(bytes, size, out size));
            return bytes;
        }
    }

    // ---- The C API. Text is UTF-8 with a zero at its end, and an error is null or ErrorSize bytes. ----

    public static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        public const string Library = "__Internal";
#else
        public const string Library = "nerve_native";
#endif
        public const ulong NoEntity = ulong.MaxValue;
        public const uint NoSite = uint.MaxValue;
        public const int MaxArguments = 16;
        public const int TrailLength = 16;
        public const ushort LinkPort = 27320;
        public const int ErrorSize = 1024;
        const CallingConvention C = CallingConvention.Cdecl;

        // A function is passed as the pointer that Marshal.GetFunctionPointerForDelegate() gives for one of these.
        [UnmanagedFunctionPointer(C)] public delegate NerveResult ActionFn(IntPtr user, ref NerveActionCall call);
        [UnmanagedFunctionPointer(C)] public delegate NerveValue QueryFn(IntPtr user, ref NerveQueryCall call);
        [UnmanagedFunctionPointer(C)] public delegate void TraceFn(IntPtr user, ref NerveTraceEvent heard);
        [UnmanagedFunctionPointer(C)] public delegate ulong RemapFn(IntPtr user, ulong saved);
        [UnmanagedFunctionPointer(C)] public delegate void ReportFn(IntPtr user, ref NerveCarried carried);
        [UnmanagedFunctionPointer(C)] public delegate void ReloadedFn(IntPtr user, IntPtr program);
        [UnmanagedFunctionPointer(C)] public delegate IntPtr TransferFn(IntPtr user, IntPtr bytes, UIntPtr size);
        [UnmanagedFunctionPointer(C)] public delegate void HangUpFn(IntPtr user);
        [UnmanagedFunctionPointer(C)] public delegate IntPtr AllocateFn(IntPtr user, UIntPtr bytes);
        [UnmanagedFunctionPointer(C)] public delegate void ReleaseFn(IntPtr user, IntPtr block);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr nerve_status_text(NerveStatus status);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_load(byte[] bytes, UIntPtr size, out IntPtr program,
            [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_load_file(byte[] path, out IntPtr program,
            [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void nerve_program_destroy(IntPtr program);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveKind nerve_find_kind(IntPtr program, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveFact nerve_find_fact(IntPtr program, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveAction nerve_find_action(IntPtr program, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveEvent nerve_find_event(IntPtr program, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveJob nerve_find_job(IntPtr program, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveQuery nerve_find_query(IntPtr program, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_absent();
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_bool([MarshalAs(UnmanagedType.I1)] bool value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_number(double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_vector(double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_entity(ulong entity);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_pending();
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_find_member(IntPtr program, byte[] enumeration, byte[] name,
            out NerveValue member);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveValue nerve_tags(NerveValue[] members, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr nerve_member_name(IntPtr program, NerveValue member);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_create(IntPtr program, ref NerveWorldConfig config,
            out IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern void nerve_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_create(IntPtr world, NerveKind kind, ulong entity,
            out NerveAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_find_agent(IntPtr world, ulong entity, out NerveAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_kind(IntPtr world, NerveAgent agent, out NerveKind kind);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_destroy(IntPtr world, NerveAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_set(IntPtr world, NerveAgent agent, NerveFact fact, NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_set_number(IntPtr world, NerveAgent agent, NerveFact fact, double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_set_graph_variable(IntPtr world, NerveAgent agent, byte[] name,
            NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_set_field(IntPtr world, NerveAgent agent, NerveFact field, uint row,
            NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_get(IntPtr world, NerveAgent agent, NerveFact fact,
            out NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_get_field(IntPtr world, NerveAgent agent, NerveFact field, uint row,
            out NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_post_event(IntPtr world, NerveAgent agent, NerveEvent posted,
            NerveValue[] arguments, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_bind_slot(IntPtr world, NerveAgent agent, byte[] slot, byte[] graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_add_place(ref NerveQueryCall call, NerveVector at, NerveValue[] fields,
            UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_bind_action(IntPtr world, NerveAction action, IntPtr function,
            IntPtr user);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_bind_query(IntPtr world, NerveQuery query, IntPtr function, IntPtr user);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_begin(IntPtr world, long time);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_tick(IntPtr world, NerveAgent agent, out NerveResult result);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_tick_many(IntPtr world, NerveAgent[] agents, UIntPtr count,
            [Out] NerveResult[] results);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_end(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_take_turn(IntPtr world, NerveAgent agent, long time,
            [Out] NerveTurnEvent[] events, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_props(IntPtr world, NerveAgent agent, [Out] NerveProp[] props,
            UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_prop_get(IntPtr world, NerveAgent agent, ulong entity, NerveFact fact,
            uint row, out NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_prop_write(IntPtr world, NerveAgent agent, NerveProp prop);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_prop_set(IntPtr world, NerveAgent agent, ulong entity, NerveFact fact,
            uint row, NerveValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_prop_tell(IntPtr world, NerveAgent teller, NerveAgent listener,
            ulong entity);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_notice(IntPtr world, NerveAgent agent, ulong id, NerveVector position,
            NerveEvent what);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_pass_through(IntPtr world, NerveAgent agent, NerveVector point);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_make_sound(IntPtr world, ref NerveSound sound);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_post_job(IntPtr world, NerveAgent agent, NerveJob job,
            NerveValue priority, NerveValue[] arguments, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_jobs(IntPtr world, NerveAgent agent, [Out] NerveQueuedJob[] jobs,
            UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_tick_team(IntPtr world, NerveAgent teamBrain, long time);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_claims(IntPtr world, [Out] NerveClaim[] claims, UIntPtr capacity,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_direct(IntPtr world, NerveAgent director, long time,
            [Out] NerveEffect[] effects, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_switch_rule(IntPtr world, NerveAgent director, byte[] graph, byte[] rule,
            [MarshalAs(UnmanagedType.I1)] bool on);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_watch_create(IntPtr program, byte[] expression, byte[] rows,
            out IntPtr watch, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_watch_create_deep(IntPtr program, byte[] expression, byte[] rows,
            out IntPtr watch, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void nerve_watch_destroy(IntPtr watch);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_watch_create_at(IntPtr program, ref NerveWatchPlace place,
            byte[] expression, byte[] rows, out IntPtr watch, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveType nerve_watch_type(IntPtr watch);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_watch_read(IntPtr world, NerveAgent agent, IntPtr watch,
            [Out] NerveValue[] values, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_watch_read(IntPtr world, NerveAgent agent, IntPtr watch,
            ref NerveValue value, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_places(IntPtr world, NerveAgent agent, byte[] assessment,
            [Out] NervePlace[] places, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_bind_trace(IntPtr world, IntPtr function, IntPtr user);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_trace_agent(IntPtr world, NerveAgent agent,
            [MarshalAs(UnmanagedType.I1)] bool traced);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_trace_entries(IntPtr world, [MarshalAs(UnmanagedType.I1)] bool traced);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_add_consideration(IntPtr program, byte[] graph, byte[] choice,
            byte[] consideration, out IntPtr changed, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_remove_consideration(IntPtr program, byte[] graph, byte[] id,
            out IntPtr changed, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_add_rule(IntPtr program, byte[] graph, byte[] rules,
            byte[] before, byte[] nodes, out IntPtr changed, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_remove_rule(IntPtr program, byte[] graph, byte[] id,
            out IntPtr changed, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_swap_program(IntPtr world, IntPtr program);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_program_declare(IntPtr program, byte[] declarations, out IntPtr changed,
            [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_save(IntPtr world, NerveAgent agent, [Out] byte[] buffer,
            UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_save(IntPtr world, [Out] byte[] buffer, UIntPtr capacity,
            out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_save_bytes(IntPtr world, NerveAgent agent, [Out] byte[] buffer,
            UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_save_bytes(IntPtr world, [Out] byte[] buffer, UIntPtr capacity,
            out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_restore(IntPtr world, byte[] json, UIntPtr size,
            out NerveAgent agent, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_restore(IntPtr world, byte[] json, UIntPtr size,
            [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_agent_restore_with(IntPtr world, byte[] json, UIntPtr size,
            ref NerveRestoreOptions options, out NerveAgent agent, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_restore_with(IntPtr world, byte[] json, UIntPtr size,
            ref NerveRestoreOptions options, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_reload(IntPtr world, IntPtr program,
            ref NerveRestoreOptions options, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_hash(IntPtr world, out ulong hash);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_snapshot(IntPtr world, [Out] byte[] buffer, UIntPtr capacity,
            out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_world_roll_back(IntPtr world, byte[] snapshot, UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_create(IntPtr world, ref NerveLinkConfig config, out IntPtr link);
        [DllImport(Library, CallingConvention = C)]
        public static extern void nerve_link_destroy(IntPtr link);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_name(IntPtr link, ulong entity, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_map(IntPtr link, ref NerveLinkMap map);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_connect(IntPtr link, ushort port);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_carry(IntPtr link, NerveLinkCarrier[] carrier);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveLinkState nerve_link_update(IntPtr link);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_write_capture(IntPtr link, byte[] path, [In, Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern NerveStatus nerve_link_copy_capture(IntPtr link, [Out] byte[] buffer, UIntPtr capacity,
            out UIntPtr size);
    }
}
