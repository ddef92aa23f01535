<mujoco model="schunk_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0120038 0.0020653 -0.0101163" mass="0.521657" fullinertia="0.000397503 0.000903918 0.000921295 -5.12342e-05 -7.99994e-05 -6.88805e-06" />
      <geom type="box" size="0.01729 0.02051 0.02823" pos="0.08075 0.00999 -0.00405" quat="0.02697 0.73593 -0.00762 -0.67648" />
      <geom type="box" size="0.02489 0.02225 0.02013" pos="0.0414 0.00132 -0.00955" quat="0.68399 0.19529 0.24623 -0.65832" />
      <geom type="capsule" size="0.02539" fromto="-0.01034 -0.01676 -0.03231 -0.01251 -0.0156 0.00506" />
      <geom type="capsule" size="0.02756" fromto="-0.01123 0.01793 -0.00056 -0.01089 0.01003 -0.03279" />
      <body name="right_hand_z" pos="-0.0056053 0.016943 -0.0264809" quat="0.6095576 4.28e-05 0.7927418 9.55e-05">
        <joint name="right_hand_Thumb_Opposition" axis="0 0 -1" range="0 0.9879" armature="0.00533333" />
        <inertial pos="0 0 0.0389288" mass="0.0131136" fullinertia="1.99428e-06 3.11854e-06 2.24929e-06 -5.20488e-23 1.40598e-22 -1.15312e-23" />
        <geom type="capsule" size="0.01639" fromto="0.00136 -0.00107 0.04941 -0.00012 0.0003 0.03981" />
        <body name="right_hand_a" pos="0 0 0.04596" quat="0.329787 0.6254943 0.3297791 0.6254943">
          <joint name="right_hand_Thumb_Flexion" axis="0 0 1" range="0 0.9704" armature="0.00533333" />
          <inertial pos="0.0234846 0.0011523 1.9e-05" mass="0.0461073" fullinertia="4.96716e-06 1.90822e-05 2.00411e-05 8.29283e-07 4.73203e-10 1.7472e-11" />
          <geom type="capsule" size="0.01469" fromto="0.04755 0.00039 2e-05 -0.00048 0.00289 2e-05" />
          <site name="right_thumb_knuckle" pos="0 0 -3.86e-05" size="0.002" />
          <body name="right_hand_b" pos="0.0485 0 0" quat="1 0 0 0">
            <joint name="right_hand_j3" axis="0 0 1" range="0 0.98506" armature="0.000517574" damping="0.0258787" />
            <inertial pos="0.0116419 -0.0007061 -0.0003066" mass="0.0192352" fullinertia="1.67727e-06 2.92425e-06 2.29946e-06 8.80164e-08 -5.91076e-08 9.99877e-09" />
            <geom type="capsule" size="0.01379" fromto="-0.0006 0.00053 6e-05 0.02006 -0.001 5e-05" />
            <site name="right_thumb_bend" pos="0 0 -3.86e-05" size="0.002" />
            <body name="right_hand_c" pos="0.03 0 0" quat="1 0 0 0">
              <joint name="right_hand_j4" axis="0 0 1" range="0 1.406" armature="0.000254055" damping="0.0127028" />
              <inertial pos="0.007 0 0" mass="0.02" fullinertia="1e-05 2e-05 2e-05 1.66104e-21 -2.57559e-21 -3.56157e-21" />
              <geom type="capsule" size="0.00951" fromto="0.01716 0.0007 1e-05 0.00322 0.00144 -6e-05" />
              <site name="right_thumb_tip" pos="0.0275 0 0" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_hand_virtual_l" pos="0.1043414 0.0250483 0" quat="0.9999995 -4.82e-05 -0.0009561 2.4e-05">
        <joint name="right_hand_index_spread" axis="0 0 1" range="0 0.28833" armature="0.000533333" damping="0.0266667" />
        <inertial pos="0 0 0.00121" mass="0.00418879" fullinertia="1.67562e-07 1.67562e-07 1.67562e-07 -2.75157e-31 -4.75229e-27 1.46922e-27" />
        <body name="right_hand_l" pos="0 0 0" quat="0.7071408 -0.7070727 0 0">
          <joint name="right_hand_Index_Finger_Proximal" axis="0 0 1" range="0 0.79849" armature="0.00533333" />
          <inertial pos="0.0311066 0.0005 4e-07" mass="0.0126563" fullinertia="5.58473e-07 2.33024e-06 2.37246e-06 3.25368e-08 -3.55102e-11 3.51064e-11" />
          <geom type="capsule" size="0.00905" fromto="0.04737 0.00054 0 0.00236 0.00166 0" />
          <site name="right_index_knuckle" pos="0 0 -0.0001144" size="0.002" />
          <body name="right_hand_p" pos="0.04804 0 0" quat="1 0 0 0">
            <joint name="right_hand_Index_Finger_Distal" axis="0 0 1" range="0 1.334" armature="0.00533333" />
            <inertial pos="0.01 0 0" mass="0.024" fullinertia="1.0048e-06 2.8787e-06 2.59371e-06 1.6912e-08 -4.12744e-23 2.19194e-22" />
            <geom type="capsule" size="0.00918" fromto="0.02323 0.0002 -2e-05 0.00098 0.00027 2e-05" />
            <site name="right_index_bend" pos="0 0 -0.0001144" size="0.002" />
            <body name="right_hand_t" pos="0.026 0 0" quat="1 0 0 0">
              <joint name="right_hand_j14" axis="0 0 1" range="0 1.394" armature="0.000488389" damping="0.0244195" />
              <inertial pos="0.007 0 0" mass="0.02" fullinertia="1e-05 2e-05 2e-05 2.81333e-21 -7.68233e-23 1.70347e-21" />
              <geom type="capsule" size="0.00788" fromto="0.01401 0.00043 -1e-05 0.00171 0.00011 2e-05" />
              <site name="right_index_tip" pos="0.0224459 0.0001786 -0.0001144" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_hand_k" pos="0.1043426 4.83e-05 0" quat="0.7071064 -0.7071065 -0.0006931 -0.0006591">
        <joint name="right_hand_Middle_Finger_Proximal" axis="0 0 1" range="0 0.79849" armature="0.00533333" />
        <inertial pos="0.0315504 0.0005694 -4e-07" mass="0.0125405" fullinertia="5.35115e-07 2.4741e-06 2.55746e-06 2.96428e-08 -8.79267e-11 5.71114e-11" />
        <geom type="capsule" size="0.00901" fromto="0.04923 0.00059 0 0.00211 0.00169 0" />
        <site name="right_middle_knuckle" pos="0 0 -4.83e-05" size="0.002" />
        <body name="right_hand_o" pos="0.05004 0 0" quat="1 0 0 0">
          <joint name="right_hand_Middle_Finger_Distal" axis="0 0 1" range="0 1.334" armature="0.00533333" />
          <inertial pos="0.0153994 -0.0002989 1e-07" mass="0.00869776" fullinertia="3.49759e-07 1.03717e-06 9.01e-07 5.51495e-09 1.42203e-11 -9.862e-13" />
          <geom type="capsule" size="0.009" fromto="0.02971 -0.00011 -4e-05 0.00089 0.00035 4e-05" />
          <site name="right_middle_bend" pos="0 0 -4.83e-05" size="0.002" />
          <body name="right_hand_s" pos="0.032 0 0" quat="1 0 0 0">
            <joint name="right_hand_j15" axis="0 0 1" range="0 1.334" armature="0.000488016" damping="0.0244008" />
            <inertial pos="0.007 0 0" mass="0.02" fullinertia="1e-05 2e-05 2e-05 2.81333e-21 -7.68232e-23 1.70347e-21" />
            <geom type="capsule" size="0.0079" fromto="0.01405 0.00015 1e-05 0.00192 0.00042 -1e-05" />
            <site name="right_middle_tip" pos="0.0224393 0.0002375 -4.83e-05" size="0.002" />
          </body>
        </body>
      </body>
      <body name="right_hand_e2" pos="0.0318557 -0.0183552 -0.0061456" quat="0.5005139 -0.4995097 0.4994856 -0.5004899">
        <joint name="right_hand_j5" axis="0 0 1" range="0 0.98786" armature="0.000533333" damping="0.0266667" />
        <inertial pos="0.0149065 -0.0007091 0.022392" mass="0.0530964" fullinertia="2.1657e-05 1.94745e-05 8.5485e-06 -4.40736e-07 1.48682e-06 9.64109e-07" />
        <geom type="capsule" size="0.01487" fromto="0.00719 -0.01054 0.06056 0.00855 -0.0061 0.00531" />
        <geom type="capsule" size="0.0139" fromto="0.02221 -0.00957 0.0548 0.0152 0.00995 0.00735" />
        <body name="right_hand_virtual_j" pos="0.003855 -0.006 0.0655" quat="0.5000482 -0.5 -0.5 -0.4999518">
          <joint name="right_hand_ring_spread" axis="0 0 1" range="0 0.28833" armature="0.000533333" damping="0.0266667" />
          <inertial pos="0 0 -0.00321" mass="0.00418879" fullinertia="1.67562e-07 1.67562e-07 1.67562e-07 3.61484e-27 -2.41717e-32 1.95378e-27" />
          <body name="right_hand_j" pos="0 0 0" quat="0.7071408 0.7070727 0 0">
            <joint name="right_hand_Ring_Finger" axis="0 0 1" range="0 0.98175" armature="0.00533333" />
            <inertial pos="0.0326113 -0.0004986 1.2e-06" mass="0.01166" fullinertia="4.97013e-07 2.08735e-06 2.18384e-06 7.61855e-08 -2.35319e-10 2.45404e-11" />
            <geom type="capsule" size="0.00898" fromto="0.04942 -0.0013 0 0.00018 0.00253 0" />
            <site name="right_ring_knuckle" pos="0 0 -0.0001144" size="0.002" />
            <body name="right_hand_n" pos="0.05004 0 0" quat="1 0 0 0">
              <joint name="right_hand_j12" axis="0 0 1" range="0 1.334" armature="0.00028886" damping="0.014443" />
              <inertial pos="0.0153994 -0.0002989 1e-07" mass="0.00869776" fullinertia="3.49759e-07 1.03717e-06 9.01e-07 5.51495e-09 1.42203e-11 -9.862e-13" />
              <geom type="capsule" size="0.00904" fromto="0.02969 -9e-05 -3e-05 0.00073 0.00027 -7e-05" />
              <site name="right_ring_bend" pos="0 0 -0.0001144" size="0.002" />
              <body name="right_hand_r" pos="0.032 0 0" quat="1 0 0 0">
                <joint name="right_hand_j16" axis="0 0 1" range="0 1.395" armature="0.000264152" damping="0.0132076" />
                <inertial pos="0.007 0 0" mass="0.02" fullinertia="1e-05 2e-05 2e-05 -1.3169e-21 4.14181e-22 -2.5431e-22" />
                <geom type="capsule" size="0.00792" fromto="0.01398 0.00019 0 0.002 0.00041 -2e-05" />
                <site name="right_ring_tip" pos="0.0224459 0.0001786 -0.0001144" size="0.002" />
              </body>
            </body>
          </body>
        </body>
        <body name="right_hand_virtual_i" pos="0.025355 -0.006 0.056" quat="0.5000482 -0.5 -0.5 -0.4999518">
          <joint name="right_hand_Finger_Spread" axis="0 0 1" range="0 0.5829" armature="0.00533333" />
          <inertial pos="0 0 -0.00321" mass="0.00418879" fullinertia="1.67562e-07 1.67562e-07 1.67562e-07 3.61484e-27 -2.41717e-32 1.95378e-27" />
          <body name="right_hand_i" pos="0 0 0" quat="0.7071408 0.7070727 0 0">
            <joint name="right_hand_Pinky" axis="0 0 1" range="0 0.98175" armature="0.00533333" />
            <inertial pos="0.0302175 0.0004707 0.0001545" mass="0.0105654" fullinertia="4.54917e-07 1.51586e-06 1.58078e-06 1.87848e-08 -1.05891e-08 8.5462e-10" />
            <geom type="capsule" size="0.009" fromto="0.04377 0.00024 -1e-05 0.00013 0.0025 -1e-05" />
            <site name="right_little_knuckle" pos="0 0 -0.0001144" size="0.002" />
            <site name="right_little_bend" pos="0.0355947 0 -0.0001144" size="0.002" />
            <body name="right_hand_m" pos="0.04454 0 0" quat="1 0 0 0">
              <joint name="right_hand_j13" axis="0 0 1" range="0 1.334" armature="0.00028886" damping="0.014443" />
              <inertial pos="0.007 0 0" mass="0.02" fullinertia="8.0001e-07 2.00001e-06 2.00001e-06 -1.41321e-22 4.46294e-23 -2.54323e-23" />
              <geom type="capsule" size="0.00929" fromto="0.01977 -0.00018 -1e-05 0.00094 5e-05 2e-05" />
              <body name="right_hand_q" pos="0.022 0 0" quat="1 0 0 0">
                <joint name="right_hand_j17" axis="0 0 1" range="0 1.3971" armature="0.000263358" damping="0.0131679" />
                <inertial pos="0.007 0 0" mass="0.02" fullinertia="1e-05 2e-05 2e-05 -1.3169e-21 4.14181e-22 -2.5431e-22" />
                <geom type="capsule" size="0.00786" fromto="0.01412 0.00016 2e-05 0.00214 0.00053 -3e-05" />
                <site name="right_little_tip" pos="0.0224459 0.0001786 -0.0001144" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_hand_z" />
    <exclude body1="right_palm" body2="right_hand_a" />
    <exclude body1="right_palm" body2="right_hand_e2" />
    <exclude body1="right_palm" body2="right_hand_j" />
    <exclude body1="right_palm" body2="right_hand_l" />
    <exclude body1="right_palm" body2="right_hand_k" />
    <exclude body1="right_hand_e2" body2="right_hand_j" />
    <exclude body1="right_hand_e2" body2="right_hand_i" />
  </contact>
  <equality>
    <joint joint1="right_hand_j3" joint2="right_hand_Thumb_Flexion" polycoef="0 1.01511 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j4" joint2="right_hand_Thumb_Flexion" polycoef="0 1.44889 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_index_spread" joint2="right_hand_Finger_Spread" polycoef="0 0.5 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j14" joint2="right_hand_Index_Finger_Distal" polycoef="0 1.045 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j15" joint2="right_hand_Middle_Finger_Distal" polycoef="0 1.0454 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j5" joint2="right_hand_Thumb_Opposition" polycoef="0 1 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_ring_spread" joint2="right_hand_Finger_Spread" polycoef="0 0.5 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j12" joint2="right_hand_Ring_Finger" polycoef="0 1.3588 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j16" joint2="right_hand_Ring_Finger" polycoef="0 1.42093 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j13" joint2="right_hand_Pinky" polycoef="0 1.3588 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
    <joint joint1="right_hand_j17" joint2="right_hand_Pinky" polycoef="0 1.42307 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
  </equality>
  <actuator>
    <position name="right_hand_Thumb_Opposition" joint="right_hand_Thumb_Opposition" kp="3.33333" kv="0.266667" ctrlrange="0 0.98786" forcerange="-1 1" />
    <position name="right_hand_Thumb_Flexion" joint="right_hand_Thumb_Flexion" kp="3.33333" kv="0.266667" ctrlrange="0 0.9703973" forcerange="-1 1" />
    <position name="right_hand_Index_Finger_Proximal" joint="right_hand_Index_Finger_Proximal" kp="3.33333" kv="0.266667" ctrlrange="0 0.79849" forcerange="-1 1" />
    <position name="right_hand_Index_Finger_Distal" joint="right_hand_Index_Finger_Distal" kp="3.33333" kv="0.266667" ctrlrange="0 1.3339713" forcerange="-1 1" />
    <position name="right_hand_Middle_Finger_Proximal" joint="right_hand_Middle_Finger_Proximal" kp="3.33333" kv="0.266667" ctrlrange="0 0.79849" forcerange="-1 1" />
    <position name="right_hand_Middle_Finger_Distal" joint="right_hand_Middle_Finger_Distal" kp="3.33333" kv="0.266667" ctrlrange="0 1.2760666" forcerange="-1 1" />
    <position name="right_hand_Ring_Finger" joint="right_hand_Ring_Finger" kp="3.33333" kv="0.266667" ctrlrange="0 0.9817486" forcerange="-1 1" />
    <position name="right_hand_Finger_Spread" joint="right_hand_Finger_Spread" kp="3.33333" kv="0.266667" ctrlrange="0 0.57666" forcerange="-1 1" />
    <position name="right_hand_Pinky" joint="right_hand_Pinky" kp="3.33333" kv="0.266667" ctrlrange="0 0.9817486" forcerange="-1 1" />
  </actuator>
</mujoco>
