// The streams of RplSave, RplLoad and codecs.

[NoReplication]
class ScriptBitWriter : Managed
{
	proto bool Write(void data, int sizeInBits);
	proto bool WriteIntRange(int val, int min, int max);
	proto int Tell();
	proto bool WriteBool(bool val);
	proto bool WriteFloat(float val);
	proto bool WriteVector(vector val);
	proto bool WriteInt(int val);
	proto bool WriteRplId(RplId val);
	proto bool WriteEntityId(EntityID val);
	proto bool WriteHalf(float val);
	proto bool WriteFloat01(float val);
	proto bool WriteRadian(float val);
	proto bool WriteQuaternion(float val[4]);
	proto bool WriteString(string val);
	proto bool WriteResourceName(ResourceName val);
}

[NoReplication]
class ScriptBitReader : Managed
{
	proto bool Read(out void data, int sizeInBits);
	proto bool ReadIntRange(out int val, int min, int max);
	proto int Tell();
	proto bool ReadBool(out bool val);
	proto bool ReadFloat(out float val);
	proto bool ReadVector(out vector val);
	proto bool ReadInt(out int val);
	proto bool ReadRplId(out RplId val);
	proto bool ReadEntityId(out EntityID val);
	proto bool ReadHalf(out float val);
	proto bool ReadFloat01(out float val);
	proto bool ReadRadian(out float val);
	proto bool ReadQuaternion(out float val[4]);
	proto bool ReadString(out string val);
	proto bool ReadResourceName(out ResourceName val);
}

[NoReplication]
class ScriptBitSerializer : Managed
{
	proto bool Serialize(inout void data, int sizeInBits);
	proto bool SerializeIntRange(inout int val, int min, int max);
	proto int Tell();
	proto bool SerializeBool(inout bool val);
	proto bool SerializeFloat(inout float val);
	proto bool SerializeVector(inout vector val);
	proto bool SerializeInt(inout int val);
	proto bool SerializeRplId(inout RplId val);
	proto bool SerializeEntityId(inout EntityID val);
	proto bool SerializeHalf(inout float val);
	proto bool SerializeFloat01(inout float val);
	proto bool SerializeRadian(inout float val);
	proto bool SerializeQuaternion(inout float val[4]);
	proto bool SerializeString(inout string val);
	proto bool SerializeResourceName(inout ResourceName val);
}

class SSnapSerializerBase : Managed
{
	proto void SerializeBool(inout bool val);
	proto bool CompareBool(bool val);
	proto bool EncodeBool(ScriptBitSerializer packet);
	proto bool DecodeBool(ScriptBitSerializer packet);
	proto void SerializeInt(inout int val);
	proto bool CompareInt(int val);
	proto int EncodeInt(ScriptBitSerializer packet);
	proto int DecodeInt(ScriptBitSerializer packet);
	proto void SerializeFloat(inout float val);
	proto bool CompareFloat(float val);
	proto float EncodeFloat(ScriptBitSerializer packet);
	proto float DecodeFloat(ScriptBitSerializer packet);
	proto void SerializeVector(inout vector val);
	proto bool CompareVector(vector val);
	proto vector EncodeVector(ScriptBitSerializer packet);
	proto vector DecodeVector(ScriptBitSerializer packet);
	proto void SerializeString(inout string val);
	proto bool CompareString(string val);
	proto string EncodeString(ScriptBitSerializer packet);
	proto string DecodeString(ScriptBitSerializer packet);
	proto void SerializeBytes(inout void data, int sizeInBytes);
	proto bool Compare(void data, int sizeInBytes);
	proto int Tell();
	proto bool Serialize(ScriptBitSerializer serializer, int sizeInBytes);
	proto bool CompareSnapshots(SSnapSerializerBase snapshot, int sizeInBytes);
	proto bool CompareStringSnapshots(SSnapSerializerBase snapshot);
}

class SSnapSerializer : SSnapSerializerBase {}
class ScriptCtx : Managed {}
