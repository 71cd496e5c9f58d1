/** A menu of branches or projects. `unset` is the label of the choice of none. */
export function NameSelect(props: {
  label: string;
  unset: string;
  names?: string[];
  value: string;
  onChange: (name: string) => void;
}) {
  const names = [...new Set([...(props.names ?? []), props.value])].filter(Boolean);
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      <option value="">{props.unset}</option>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
