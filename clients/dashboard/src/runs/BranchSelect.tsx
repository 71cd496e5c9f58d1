export function BranchSelect(props: {
  branches: string[];
  value: string;
  onChange: (branch: string) => void;
}) {
  const names = [...new Set([...props.branches, props.value])].filter(Boolean);
  return (
    <select
      aria-label="Branch"
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      <option value="">Every branch</option>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
